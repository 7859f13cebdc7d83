package io.sgs.engine.txn;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.serial.Serializer;
import io.sgs.internal.ManagerLocator;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * What all transactions of one build on one engine share.
 *
 * <p>A game may keep a manager in a static field, and several engines may share a JVM, as in tests.
 * So a manager always works on the engine of the current transaction, which it finds here.
 *
 * @param watched whether a watchdog dooms late transactions, which spares each call of a manager a
 *     reading of the clock
 * @param random is locked while it is drawn from
 */
public record TransactionContext(
    Clock clock,
    boolean watched,
    Serializer serializer,
    ObjectLoader loader,
    ObjectIds ids,
    SplittableRandom random,
    StoredRecord.Reader sessions,
    StoredRecord.Reader channels,
    ManagerLocator managers,
    TestHooks testHooks) {

  /** The context of another build on the same engine. */
  public TransactionContext forBuild(
      Serializer next, ObjectLoader nextLoader, ManagerLocator nextManagers) {
    return new TransactionContext(
        clock, watched, next, nextLoader, ids, random, sessions, channels, nextManagers, testHooks);
  }

  /** Returns null if an object with this first byte is the serializer's. */
  StoredRecord.@Nullable Reader recordReader(byte tag) {
    return switch (tag) {
      case StoredRecord.SESSION_TAG -> sessions;
      case StoredRecord.CHANNEL_TAG -> channels;
      default -> null;
    };
  }

  long newSeed() {
    synchronized (random) {
      return random.nextLong();
    }
  }
}
