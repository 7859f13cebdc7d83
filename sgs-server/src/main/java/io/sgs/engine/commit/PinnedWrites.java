package io.sgs.engine.commit;

import com.google.common.collect.Lists;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The durable writes that {@link Versions} must still keep, because a running attempt started
 * before them. The writer adds and unpins them, and any thread may look at them.
 */
final class PinnedWrites {
  /** A very large commit is unpinned in slices of this many writes, between other batches. */
  private static final int SLICE_WRITES = 1 << 15;

  private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private record Slice(long lastSequence, List<Version> writes, long heapBytes) {}

  private final Versions versions;
  private final RunningAttempts running;
  private final Backlog backlog;
  private final Queue<Slice> slices = new ConcurrentLinkedQueue<>();
  private long pinnedBytes; // The writer owns it.

  PinnedWrites(Versions versions, RunningAttempts running, Backlog backlog) {
    this.versions = versions;
    this.running = running;
    this.backlog = backlog;
  }

  /** Takes the writes of a released batch, and returns the bytes that stay in the backlog. */
  long add(List<Version> writes, long lastSequence) {
    long before = pinnedBytes;
    var cached = new ArrayList<>(writes);
    cached.removeIf(write -> !write.key().space().isRead());
    for (List<Version> slice : Lists.partition(cached, SLICE_WRITES)) {
      long bytes = 0;
      for (int i = 0; i < slice.size(); i++) {
        bytes += slice.get(i).heapBytes();
      }
      slices.add(new Slice(lastSequence, slice, bytes));
      pinnedBytes += bytes;
    }
    return pinnedBytes - before;
  }

  void forEach(Consumer<Version> action) {
    slices.forEach(slice -> slice.writes.forEach(action));
  }

  /** Unpins what no attempt needs, and returns the nanoseconds until it should be called again. */
  long unpin() {
    if (slices.isEmpty()) {
      return Stage.IDLE;
    }
    long earliestStart = running.earliestStart();
    int unpinned = 0;
    while (!slices.isEmpty() && slices.element().lastSequence <= earliestStart) {
      if (unpinned >= SLICE_WRITES) {
        return 0;
      }
      Slice slice = slices.remove();
      unpinned += slice.writes.size();
      versions.unpin(slice.writes, slice.lastSequence);
      pinnedBytes -= slice.heapBytes;
      backlog.remove(slice.heapBytes);
    }
    versions.evict();
    if (backlog.isFull() && pinnedBytes > backlog.limitBytes() / 2) {
      Attempt oldest = running.oldest();
      if (oldest != null && oldest.start() < slices.element().lastSequence) {
        oldest.abort(new Conflict("It ran while others wrote more than sgs.data.pending.budget."));
      }
    }
    return slices.isEmpty() ? Stage.IDLE : LOOK_AGAIN_NANOS;
  }
}
