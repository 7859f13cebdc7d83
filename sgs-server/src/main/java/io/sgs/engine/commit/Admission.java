package io.sgs.engine.commit;

import io.sgs.engine.runtime.Signal;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Decides how much work may start: which kinds of event may run ahead of the store, how much input
 * may wait for the workers, and when another worker is worth waking. Thread-safe.
 *
 * <p>Work that runs further ahead of the store than one sync can take gains nothing, and it makes
 * batches large. A reply waits for its own batch and the one before, so large batches delay every
 * player. The limits therefore grow with what the workers can produce during a sync, which depends
 * on the number of cores and on how long a sync is measured to take.
 */
@SuppressWarnings("EnumOrdinal") // The positions are not kept anywhere.
public final class Admission {
  /** How fast a worker that runs short transactions adds to a batch. */
  private static final double WORKER_BYTES_PER_NANO = 0.4;

  /** Below this, a batch of messages is too small to spread the fixed cost of a sync. */
  private static final long MIN_UNSYNCED_BYTES = 4 << 20;

  /** Tasks and logins get this fraction of the messages' limit, as nobody times their replies. */
  private static final int BACKGROUND_DIVISOR = 8;

  /**
   * While this many tasks are waiting to run, logins and disconnects get a much smaller share. With
   * equal shares, a storm of logins would put the tasks of connected players ever further behind.
   */
  public static final int TASKS_BEHIND = 1024;

  private static final int YIELDING_DIVISOR = 128;

  /** Only batches this small are timed, or larger limits would measure as slower syncs. */
  private static final long TIMED_BATCH_BYTES = 64 << 10;

  private static final long INBOX_BYTES_PER_CORE = 2 << 20;

  /** Waking a thread costs about this much, so less waiting work is not worth sharing. */
  private static final long WAKE_UP_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

  /**
   * A worker beyond half the cores wakes only for this much waiting work. That worker competes with
   * the event loops and the writer for a core, which makes short transactions slower overall.
   */
  private static final long SHARED_CORE_NANOS = TimeUnit.MILLISECONDS.toNanos(8);

  private static final int KINDS = EventKind.values().length;

  private final Backlog backlog;
  private final int workerCores;
  private final Signal workers;

  // These count the bytes of each kind since the boot. The commit lock guards the first's writes.
  private final AtomicLongArray committedBytes = new AtomicLongArray(KINDS);
  private final AtomicLongArray releasedBytes = new AtomicLongArray(KINDS);

  // The writer owns these.
  private final long[] sealedBytes = new long[KINDS];
  private long batchBytes;
  private long syncNanos;
  private volatile long maxUnsyncedBytes = MIN_UNSYNCED_BYTES;
  private volatile boolean held; // Only the thread of a reload writes it.

  /** The workers get half the cores, and the event loops and the writer need the rest. */
  public Admission(Backlog backlog, int cores, Signal workers) {
    this.backlog = backlog;
    this.workerCores = Math.max(1, cores / 2);
    this.workers = workers;
  }

  /** Whether an event of this kind may start now. The workers are woken when that may change. */
  public boolean admits(EventKind kind, int waitingTasks) {
    long unsynced = committedBytes.get(kind.ordinal()) - releasedBytes.get(kind.ordinal());
    return unsynced < maxUnsyncedBytes(kind, waitingTasks) && !backlog.isFull() && !holds(kind);
  }

  /** Keeps all events but a reload's from starting, or lets them start again. */
  public void setHeld(boolean holding) {
    held = holding;
    workers.wake();
  }

  public boolean holds(EventKind kind) {
    return held && kind != EventKind.RELOAD;
  }

  public long maxUnsyncedBytes(EventKind kind, int waitingTasks) {
    return switch (kind) {
      case MESSAGE, RELOAD -> maxUnsyncedBytes;
      case TASK -> maxUnsyncedBytes / BACKGROUND_DIVISOR;
      case SESSION ->
          maxUnsyncedBytes / (waitingTasks < TASKS_BEHIND ? BACKGROUND_DIVISOR : YIELDING_DIVISOR);
    };
  }

  /** Whether to add a worker to those that are awake, which have this much work waiting. */
  public boolean needsAnotherWorker(int awake, long waitingNanos) {
    return waitingNanos > awake * (awake < workerCores ? WAKE_UP_NANOS : SHARED_CORE_NANOS);
  }

  /**
   * With this much in all inboxes the workers cannot run dry. More would only outlive collections
   * of the heap and be copied by each, so it had better wait in the sockets.
   */
  public long crowdedInboxBytes() {
    return workerCores * INBOX_BYTES_PER_CORE;
  }

  /** The caller holds the commit lock. */
  void committed(EventKind kind, long bytes) {
    committedBytes.lazySet(kind.ordinal(), committedBytes.getPlain(kind.ordinal()) + bytes);
    backlog.add(bytes);
  }

  /** All commits so far are in the writer's hands. The writer holds the commit lock. */
  void sealed() {
    batchBytes = 0;
    for (int kind = 0; kind < KINDS; kind++) {
      batchBytes += committedBytes.getPlain(kind) - sealedBytes[kind];
      sealedBytes[kind] = committedBytes.getPlain(kind);
    }
  }

  /** The store took this long over the batch that was sealed last. */
  void synced(long nanos) {
    if (batchBytes <= TIMED_BATCH_BYTES) {
      // One stall of the disk moves the average very little.
      syncNanos += (Math.min(nanos, 2 * syncNanos + 1_000_000) - syncNanos) / 8;
      // One batch is being synced while the next gathers.
      long produced = (long) (2L * workerCores * syncNanos * WORKER_BYTES_PER_NANO);
      maxUnsyncedBytes = Math.max(MIN_UNSYNCED_BYTES, produced);
    }
  }

  /** The batch that was sealed last is released. */
  void released() {
    if (batchBytes > 0) {
      for (int kind = 0; kind < KINDS; kind++) {
        releasedBytes.set(kind, sealedBytes[kind]);
      }
      batchBytes = 0;
      workers.wake();
    }
  }
}
