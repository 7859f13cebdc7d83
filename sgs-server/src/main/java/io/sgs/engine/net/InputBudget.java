package io.sgs.engine.net;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.runtime.QueuedLogger;
import java.util.Comparator;
import java.util.TreeSet;

/**
 * The server-wide limit on input that connections hold. Only connections that are paused or in the
 * middle of a frame are listed, so ordinary traffic never takes this lock.
 */
final class InputBudget {
  /** One connection's share of the budget. The budget's lock guards its fields. */
  abstract static class Holder {
    private long bytes;
    private long arrival;
    private boolean evicted;

    /**
     * Tells the holder that its share is no longer counted. Any thread may call this, with the
     * budget locked.
     */
    abstract void evict();
  }

  private final long limitBytes;
  private final QuietLog log = new QuietLog(QueuedLogger.of(InputBudget.class), System::nanoTime);

  // Among equal shares, the one that has been stuck the longest is evicted first.
  @GuardedBy("this")
  private final TreeSet<Holder> largestFirst =
      new TreeSet<>(
          Comparator.<Holder>comparingLong(holder -> -holder.bytes)
              .thenComparingLong(holder -> holder.arrival));

  @GuardedBy("this")
  private long totalBytes;

  @GuardedBy("this")
  private long arrivals;

  InputBudget(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  /** Sets one connection's share, and then evicts the largest shares until the rest fit. */
  void set(Holder holder, long bytes) {
    if (update(holder, bytes)) {
      log.warn(
          () ->
              ("Unread input passed its budget of %d bytes, so the connections that held the most"
                      + " were closed. If they were honest, raise the partial-frame budget.")
                  .formatted(limitBytes),
          null);
    }
  }

  private synchronized boolean update(Holder holder, long bytes) {
    remove(holder);
    if (bytes == 0 || holder.evicted) {
      return false;
    }
    holder.bytes = bytes;
    holder.arrival = arrivals++;
    largestFirst.add(holder);
    totalBytes += bytes;
    boolean overspent = totalBytes > limitBytes;
    while (totalBytes > limitBytes) {
      Holder largest = largestFirst.first();
      remove(largest);
      largest.evicted = true;
      largest.evict();
    }
    return overspent;
  }

  @GuardedBy("this")
  private void remove(Holder holder) {
    if (holder.bytes > 0) {
      largestFirst.remove(holder);
      totalBytes -= holder.bytes;
      holder.bytes = 0;
    }
  }
}
