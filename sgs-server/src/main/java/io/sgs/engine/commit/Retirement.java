package io.sgs.engine.commit;

import com.google.common.collect.Lists;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.store.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Takes durable versions out of the overlay once no running attempt started before them. The writer
 * owns it.
 */
final class Retirement {
  private record Durable(long lastSequence, List<Version> writes, long heapBytes) {}

  /**
   * What a busy writer leaves in the overlay. A key that is written again meanwhile never has to be
   * moved to the cache.
   */
  private static final long LINGERING_BYTES = 1 << 20;

  /** A very large commit leaves in slices of this many writes, with other batches in between. */
  private static final int SLICE_WRITES = 1 << 15;

  private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final Versions versions;
  private final RunningAttempts running;
  private final Backlog backlog;
  private final ArrayDeque<Durable> waiting = new ArrayDeque<>();
  private final long lingeringBytes;
  private long waitingBytes;

  Retirement(CommitLog log, Backlog backlog) {
    this.versions = log.versions();
    this.running = log.running();
    this.backlog = backlog;
    this.lingeringBytes = log.isShared() ? 0 : Math.min(LINGERING_BYTES, backlog.limitBytes() / 16);
  }

  /** Takes over from a released batch, of which only the writes still use memory. */
  void add(List<Attempt> batch) {
    var writes = new ArrayList<Version>();
    long batchBytes = 0;
    long writeBytes = 0;
    for (Attempt attempt : batch) {
      batchBytes += attempt.heapBytes();
      List<Version> own = attempt.writes();
      for (int i = 0; i < own.size(); i++) {
        Version write = own.get(i);
        if (!write.isSuperseded() && write.key().space().isRead()) {
          writes.add(write);
          writeBytes += write.heapBytes();
        }
      }
    }
    for (List<Version> slice : Lists.partition(writes, SLICE_WRITES)) {
      long sliceBytes =
          slice.size() == writes.size()
              ? writeBytes
              : slice.stream().mapToLong(Version::heapBytes).sum();
      waiting.add(new Durable(batch.get(batch.size() - 1).sequence(), slice, sliceBytes));
    }
    waitingBytes += writeBytes;
    backlog.remove(batchBytes - writeBytes);
  }

  /** Returns the nanoseconds until it should be called again. */
  long retireWhatItCan(boolean busy) {
    if (waiting.isEmpty()) {
      return Stage.IDLE;
    }
    long earliestStart = running.earliestStart();
    long keptBytes = busy ? lingeringBytes : 0;
    int retired = 0;
    while (waitingBytes > keptBytes && waiting.element().lastSequence <= earliestStart) {
      if (retired >= SLICE_WRITES) {
        return 0;
      }
      Durable batch = waiting.remove();
      retired += batch.writes.size();
      batch.writes.forEach(versions::retire);
      waitingBytes -= batch.heapBytes;
      backlog.remove(batch.heapBytes);
    }
    if (backlog.isFull() && waitingBytes > backlog.limitBytes() / 2) {
      Attempt oldest = running.oldest();
      if (oldest != null && oldest.start() < waiting.element().lastSequence) {
        oldest.abort(new Conflict("It ran while others wrote more than sgs.data.pending.budget."));
      }
    }
    return waiting.isEmpty() ? Stage.IDLE : LOOK_AGAIN_NANOS;
  }
}
