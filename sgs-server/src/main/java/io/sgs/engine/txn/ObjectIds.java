package io.sgs.engine.txn;

import io.sgs.engine.commit.StackProbe;
import io.sgs.engine.store.Store;

/**
 * Hands out ids from blocks that the store has reserved. Blocks start small, so that a boot wastes
 * few.
 */
final class ObjectIds {
  private static final int MAX_BLOCK = 1 << 20;

  private final Store store;

  // Guarded by this.
  private int blockSize = 4096;
  private long next;
  private long end;

  ObjectIds(Store store) {
    this.store = store;
  }

  synchronized long next() {
    if (next == end) {
      StackProbe.ensureRoom();
      next = store.reserve(Store.Counter.OBJECT_IDS, blockSize);
      end = next + blockSize;
      blockSize = Math.min(MAX_BLOCK, blockSize * 2);
    }
    return next++;
  }
}
