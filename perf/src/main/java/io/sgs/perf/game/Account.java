package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import java.io.Serializable;

/** A bank account, which is shared by all players and found by name. */
public final class Account implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  /** Under a skew, the hottest account pays more often than it is paid, and must not run dry. */
  private static final long OPENING_BALANCE = 100_000_000_000L;

  private long gold = OPENING_BALANCE;

  private Account() {}

  static void open(int number) {
    AppContext.getDataManager().setBinding(binding(number), new Account());
  }

  public static long balance(int number) {
    return ((Account) AppContext.getDataManager().getBinding(binding(number))).gold;
  }

  /** Returns false, and moves nothing, unless the amount is positive and the payer has it. */
  public static boolean transfer(int from, int to, int amount) {
    DataManager data = AppContext.getDataManager();
    var payer = (Account) data.getBindingForUpdate(binding(from));
    var payee = (Account) data.getBindingForUpdate(binding(to));
    if (amount <= 0 || payer.gold < amount) {
      return false;
    }
    payer.gold -= amount;
    payee.gold += amount;
    return true;
  }

  private static String binding(int number) {
    return "account." + number;
  }
}
