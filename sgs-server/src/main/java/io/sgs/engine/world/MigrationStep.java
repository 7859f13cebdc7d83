package io.sgs.engine.world;

import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.Transaction;
import org.jspecify.annotations.Nullable;

/** A migration as the engine runs it. */
interface MigrationStep {
  /** Does one slice, and returns where to go on from, or null at the end. */
  @Nullable String slice(Transaction txn, @Nullable String cursor, Context context)
      throws Exception;

  record Context(Store store, Compatibility build, Progress progress) {}
}
