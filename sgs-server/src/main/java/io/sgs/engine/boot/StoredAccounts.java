package io.sgs.engine.boot;

import io.sgs.engine.auth.AccountStore;
import io.sgs.engine.auth.VisibleNames;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Authenticators' records, in the world's store. A call joins the current transaction, or else
 * waits for one of its own.
 *
 * <p>A skeleton is taken if it is an account's name, or is in the index of skeletons. So only the
 * few names that differ from their skeletons are indexed. A registration reads both keys and writes
 * one of them, so two that look alike conflict, on one node or across a cluster.
 */
final class StoredAccounts implements AccountStore {
  private static final Key INDEXED = Key.named(Space.UPGRADE, "skeletons");
  private static final int NAMES_PER_STEP = 1000;
  private static final byte[] NOTHING = {};

  private final Engine engine;

  StoredAccounts(Engine engine) {
    this.engine = engine;
  }

  /** Indexes the accounts that 0.1.0 stored, once. A boot that is cut short starts it again. */
  void indexOlderNames(Store store, Consumer<Call.Body<Boolean>> bootStep) {
    if (store.read(INDEXED).isPresent()) {
      return;
    }
    for (List<Version> page :
        KeyRange.all(Space.ACCOUNT).inPages(rest -> store.skim(rest, NAMES_PER_STEP))) {
      List<String> names = page.stream().map(account -> account.key().name()).toList();
      bootStep.accept(
          txn -> {
            names.forEach(name -> index(txn, name));
            return true;
          });
    }
    bootStep.accept(
        txn -> {
          txn.attempt().write(INDEXED, NOTHING);
          return true;
        });
  }

  @Override
  public byte @Nullable [] get(String name) {
    return transact(
        txn -> {
          byte[] record = txn.attempt().read(keyOf(name));
          if (record == null) {
            return null;
          }
          // A node of 0.1.0 may have made this account during a rolling upgrade.
          index(txn, name);
          return record.clone();
        });
  }

  @Override
  public boolean create(String name, byte[] record) {
    return transact(
        txn -> {
          String skeleton = VisibleNames.skeleton(name);
          boolean free =
              Stream.of(keyOf(name), keyOf(skeleton), Key.named(Space.NAME_SKELETON, skeleton))
                  .allMatch(key -> txn.attempt().read(key) == null);
          if (free) {
            put(name, record);
            index(txn, name);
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

  @Override
  public void remove(String name) {
    transact(
        txn -> {
          txn.attempt().write(keyOf(name), null);
          String skeleton = VisibleNames.skeleton(name);
          if (!skeleton.equals(name)) {
            txn.attempt().write(Key.named(Space.NAME_SKELETON, skeleton), null);
          }
          return name;
        });
  }

  @Override
  public <T extends @Nullable Object> T atomically(Supplier<T> calls) {
    return transact(txn -> calls.get());
  }

  private static void index(Transaction txn, String name) {
    String skeleton = VisibleNames.skeleton(name);
    Key key = Key.named(Space.NAME_SKELETON, skeleton);
    if (!skeleton.equals(name) && txn.attempt().read(key) == null) {
      txn.attempt().write(key, NOTHING);
    }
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
