package io.sgs.engine.txn;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.commit.StackProbe;
import io.sgs.engine.store.Store;

/**
 * Hands out ids from blocks that the store has reserved. Blocks start small, so that a boot wastes
 * few.
 */
public final class ObjectIds {
  private static final int MAX_BLOCK = 1 << 20;

  private final Store store;

  @GuardedBy("this")
  private int blockSize = 4096;

  @GuardedBy("this")
  private long next;

  @GuardedBy("this")
  private long end;

  public ObjectIds(Store store) {
    this.store = store;
  }

  synchronized long next() {
    if (next == end) {
      StackProbe.ensureRoom();
      next = reserve(blockSize);
      end = next + blockSize;
      blockSize = Math.min(MAX_BLOCK, blockSize * 2);
    }
    return next++;
  }

  private long reserve(int count) {
    return Transaction.askStore(() -> store.reserve(Store.Counter.OBJECT_IDS, count));
  }
}
