package io.sgs.engine.boot;

import io.sgs.engine.auth.Accounts;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Authenticators' records, in the world's store. A call joins the current transaction, or else
 * waits for one of its own.
 */
final class StoredAccounts implements Accounts {
  private final Engine engine;

  StoredAccounts(Engine engine) {
    this.engine = engine;
  }

  @Override
  public byte @Nullable [] get(String name) {
    byte[] record = transact(txn -> txn.attempt().read(keyOf(name)));
    return record == null ? null : record.clone();
  }

  @Override
  public boolean create(String name, byte[] record) {
    return transact(
        txn -> {
          boolean free = txn.attempt().read(keyOf(name)) == null;
          if (free) {
            put(name, record);
          }
          return free;
        });
  }

  @Override
  public void replace(String name, byte[] expected, byte[] record) {
    transact(
        txn -> {
          if (Arrays.equals(txn.attempt().read(keyOf(name)), expected)) {
            put(name, record);
          }
          return name;
        });
  }

  @Override
  public void put(String name, byte[] record) {
    transact(
        txn -> {
          txn.attempt().write(keyOf(name), record.clone());
          return name;
        });
  }

  private <T extends @Nullable Object> T transact(Function<Transaction, T> body) {
    if (Transaction.currentOrNull() != null) {
      return body.apply(Transaction.current());
    }
    return engine.call(new Call<>("An account look-up", Owner.SYSTEM, true, body::apply));
  }

  private static Key keyOf(String name) {
    return Key.named(Space.ACCOUNT, name);
  }
}
