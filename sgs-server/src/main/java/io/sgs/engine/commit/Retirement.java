package io.sgs.engine.commit;

import io.sgs.engine.store.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes durable versions out of the overlay once no running attempt started before them. The writer
 * owns it.
 */
final class Retirement {
  private record Durable(long lastSequence, List<Version> writes, long heapBytes) {}

  private final Versions versions;
  private final RunningAttempts running;
  private final Backlog backlog;
  private final ArrayDeque<Durable> waiting = new ArrayDeque<>();
  private long waitingBytes;

  Retirement(CommitLog log, Backlog backlog) {
    this.versions = log.versions();
    this.running = log.running();
    this.backlog = backlog;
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
    if (!writes.isEmpty()) {
      waiting.add(new Durable(batch.get(batch.size() - 1).sequence(), writes, writeBytes));
      waitingBytes += writeBytes;
    }
    backlog.remove(batchBytes - writeBytes);
  }

  /** Returns whether anything is left waiting. */
  boolean retireWhatItCan() {
    if (waiting.isEmpty()) {
      return false;
    }
    long earliestStart = running.earliestStart();
    while (!waiting.isEmpty() && waiting.element().lastSequence <= earliestStart) {
      Durable batch = waiting.remove();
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
    return !waiting.isEmpty();
  }
}
