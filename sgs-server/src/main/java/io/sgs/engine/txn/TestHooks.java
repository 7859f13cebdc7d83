package io.sgs.engine.txn;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The test kit's say in each transaction. A server has none. */
public interface TestHooks {
  TestHooks NONE = new TestHooks() {};

  /** Throwing fails the attempt. */
  default void beforeCommit(Transaction txn) {}

  /** Asked by {@code shouldContinue}, which a clock that stands still would never turn false. */
  default boolean allowsMoreWork(Transaction txn) {
    return true;
  }

  /** Returns the transaction's random source, or null to leave that to the engine. */
  default @Nullable RandomGenerator randomFor(Transaction txn) {
    return null;
  }
}
