package io.sgs.perf.game;

import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import java.nio.ByteBuffer;
import java.util.Properties;

/** A bank that speaks in raw bytes. */
public final class TransferGame extends LoadGame {
  public static final String ACCOUNTS_KEY = "load.accounts";

  /** The most accounts that the world's first transaction opens. */
  public static final int MAX_OPENED_AT_ONCE = 100_000;

  /** Payer, payee and amount; answered with the amount moved, 0 if the payer lacks it. */
  public static final byte TRANSFER = 1;

  /** First account and count; answered with their balances. */
  public static final byte BALANCES = 2;

  private static final long serialVersionUID = 1;

  @Override
  public void initialize(Properties properties) {
    super.initialize(properties);
    openAccounts(properties);
  }

  public static int accounts(Properties properties) {
    return Integer.parseInt(properties.getProperty(ACCOUNTS_KEY, "1000"));
  }

  /** How many of these accounts are left for {@link WorldFiller} to open: all or none. */
  public static int openedLater(int accounts) {
    return accounts > MAX_OPENED_AT_ONCE ? accounts : 0;
  }

  public static void openAccounts(Properties properties) {
    int accounts = accounts(properties) - openedLater(accounts(properties));
    for (int number = 0; number < accounts; number++) {
      Account.open(number);
    }
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Customer(session);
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
      int payer = request.getInt();
      int payee = request.getInt();
      int asked = request.getInt();
      int moved = Account.transfer(payer, payee, asked) ? asked : 0;
      ByteBuffer reply = ByteBuffer.allocate(Integer.BYTES + request.remaining());
      return reply.putInt(moved).put(request).flip();
    }

    private static ByteBuffer balances(ByteBuffer request) {
      int first = request.getInt();
      int count = Math.min(request.getInt(), 1000);
      ByteBuffer reply = ByteBuffer.allocate(count * Long.BYTES);
      for (int number = first; number < first + count; number++) {
        reply.putLong(Account.balance(number));
      }
      return reply.flip();
    }
  }
}
