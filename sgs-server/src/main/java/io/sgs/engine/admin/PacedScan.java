package io.sgs.engine.admin;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the store without disturbing play: it bypasses every cache, uses a fifth of one thread's
 * time, and stops at a deadline. It sees each record as it is when the scan reaches it. Only one
 * thread may use a scan.
 */
final class PacedScan {

  private static final int PAGE = 256;
  private static final int REST_PER_WORK = 4;
  private static final long WORK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final Store store;
  private final long deadlineNanos;
  private long restedNanos = System.nanoTime();
  private volatile long visited; // Any thread may read this.

  PacedScan(Store store, Duration limit) {
    this.store = store;
    deadlineNanos = restedNanos + limit.toNanos();
  }

  /**
   * Visits the records of a range, and returns false if the time ran out. The first page is always
   * visited.
   */
  boolean forEach(KeyRange range, Consumer<Version> visitor) throws InterruptedException {
    return offer(
            range,
            record -> {
              visitor.accept(record);
              return true;
            })
        == null;
  }

  /**
   * Offers records until {@code taker} declines one or the time runs out, and returns the key of
   * the first that was not taken. Returns null if it took them all.
   */
  @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer.
  @Nullable Key offer(KeyRange range, Predicate<Version> taker) throws InterruptedException {
    List<Version> page = store.skim(range, PAGE);
    while (!page.isEmpty()) {
      for (Version record : page) {
        if (!taker.test(record)) {
          return record.key();
        }
      }
      visited += page.size();
      page = store.skim(range.after(page.get(page.size() - 1).key()), PAGE);
      long now = System.nanoTime();
      if (now - deadlineNanos > 0) {
        break;
      }
      if (now - restedNanos > WORK_NANOS) {
        TimeUnit.NANOSECONDS.sleep(
            Math.min(REST_PER_WORK * (now - restedNanos), deadlineNanos - now));
        restedNanos = System.nanoTime();
      }
    }
    return page.isEmpty() ? null : page.get(0).key();
  }

  long visited() {
    return visited;
  }
}
