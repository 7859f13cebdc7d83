package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Properties;

/** A bank, whose accounts are shared by all players and found by name. */
public final class TransferGame extends LoadGame {
  public static final String ACCOUNTS_KEY = "load.accounts";

  /** Payer, payee and amount; answered with the amount moved, 0 if the payer lacks it. */
  public static final byte TRANSFER = 1;

  /** First account and count; answered with their balances. */
  public static final byte BALANCES = 2;

  private static final long serialVersionUID = 1;
  private static final long OPENING_BALANCE = 1_000_000;

  @Override
  public void initialize(Properties properties) {
    super.initialize(properties);
    openAccounts(properties);
  }

  static void openAccounts(Properties properties) {
    int accounts = Integer.parseInt(properties.getProperty(ACCOUNTS_KEY, "1000"));
    for (int number = 0; number < accounts; number++) {
      AppContext.getDataManager().setBinding(binding(number), new Account());
    }
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Customer(session);
  }

  private static String binding(int account) {
    return "account." + account;
  }

  private static final class Account implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private long gold = OPENING_BALANCE;
  }

  static final class Customer extends Visitor {
    private static final long serialVersionUID = 1;

    Customer(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      session().send(message.get() == TRANSFER ? transfer(message) : balances(message));
    }

    static ByteBuffer transfer(ByteBuffer request) {
      DataManager data = AppContext.getDataManager();
      var payer = (Account) data.getBindingForUpdate(binding(request.getInt()));
      var payee = (Account) data.getBindingForUpdate(binding(request.getInt()));
      int asked = request.getInt();
      int moved = asked > 0 && payer.gold >= asked ? asked : 0;
      payer.gold -= moved;
      payee.gold += moved;
      ByteBuffer reply = ByteBuffer.allocate(Integer.BYTES + request.remaining());
      return reply.putInt(moved).put(request).flip();
    }

    private static ByteBuffer balances(ByteBuffer request) {
      int first = request.getInt();
      int count = Math.min(request.getInt(), 1000);
      ByteBuffer reply = ByteBuffer.allocate(count * Long.BYTES);
      for (int number = first; number < first + count; number++) {
        reply.putLong(((Account) AppContext.getDataManager().getBinding(binding(number))).gold);
      }
      return reply.flip();
    }
  }
}
