package io.sgs.engine.world;

import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.Transaction;
import org.jspecify.annotations.Nullable;

/** A migration as the engine runs it. */
interface MigrationStep {
  /** Runs one slice, and returns the cursor for the next, or null if the migration is complete. */
  @Nullable String slice(Transaction txn, @Nullable String cursor, Context context)
      throws Exception;

  record Context(Store store, Compatibility build, Progress progress) {}
}
