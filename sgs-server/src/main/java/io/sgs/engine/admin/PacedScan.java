package io.sgs.engine.admin;

import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Reads the store behind play's back: past every cache, for a fifth of one thread's time, and until
 * a deadline. It sees each record as it is when reached. One thread uses it.
 */
final class PacedScan {

  private static final int PAGE = 256;
  private static final int REST_PER_WORK = 4;
  private static final long WORK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final Store store;
  private final long deadlineNanos;
  private long restedNanos = System.nanoTime();
  private volatile long visited; // any thread may read it

  PacedScan(Store store, Duration limit) {
    this.store = store;
    deadlineNanos = restedNanos + limit.toNanos();
  }

  /** Returns false if the time ran out, though never before the first page. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer.
  boolean forEach(KeyRange range, Consumer<Version> visitor) throws InterruptedException {
    List<Version> page = store.skim(range, PAGE);
    while (!page.isEmpty()) {
      page.forEach(visitor);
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
    return page.isEmpty();
  }

  long visited() {
    return visited;
  }
}
