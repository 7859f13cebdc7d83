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
  private static final long NONE = 0;

  private final Store store;

  /** It is taken before this object's own lock. */
  private final Object refilling = new Object();

  @GuardedBy("refilling")
  private int blockSize = 4096;

  @GuardedBy("this")
  private long next;

  @GuardedBy("this")
  private long end;

  public ObjectIds(Store store) {
    this.store = store;
  }

  long next() {
    long id;
    while ((id = poll()) == NONE) {
      StackProbe.ensureRoom();
      Transaction.askStore(this::refill);
    }
    return id;
  }

  private synchronized long poll() {
    return next == end ? NONE : next++;
  }

  private synchronized boolean isEmpty() {
    return next == end;
  }

  /**
   * Returns false if another thread has done it. All who find the block empty wait here, and not in
   * {@link #poll}, so that their wait is known to be one for the store.
   */
  private boolean refill() {
    synchronized (refilling) {
      if (!isEmpty()) {
        return false;
      }
      long first = store.reserve(Store.Counter.OBJECT_IDS, blockSize);
      synchronized (this) {
        next = first;
        end = first + blockSize;
      }
      blockSize = Math.min(MAX_BLOCK, blockSize * 2);
      return true;
    }
  }
}
