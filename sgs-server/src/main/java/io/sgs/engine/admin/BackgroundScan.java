package io.sgs.engine.admin;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreUnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scan that is too long to wait for. It runs on a thread of its own, and its result is kept. */
final class BackgroundScan implements AutoCloseable {
  /** The results that one run gathers. Any thread may ask for the rows so far. */
  interface Findings {
    /** Runs the scan, and returns false if its time ran out. */
    boolean gather(PacedScan scan, Listings listings) throws InterruptedException;

    List<?> rows();
  }

  /**
   * The state and results of the latest run.
   *
   * @param state "running", "done", "out of time" or "failed"
   */
  record Report(String state, long records, long ageSeconds, List<?> rows) {}

  private static final Duration LIMIT = Duration.ofMinutes(15);

  /** A request waits this long for the scan, which is enough for a small world to finish. */
  private static final long WAIT_MILLIS = 200;

  private final Store store;
  private final Supplier<Findings> newFindings;

  @GuardedBy("this")
  private @Nullable Run latest;

  @GuardedBy("this")
  private boolean closed;

  BackgroundScan(Store store, Supplier<Findings> newFindings) {
    this.store = store;
    this.newFindings = newFindings;
  }

  /**
   * Reports the latest run. It starts one if there has been none, or if {@code again} is set and
   * none is running.
   */
  Report report(boolean again) throws InterruptedException {
    Run run;
    synchronized (this) {
      if (closed) {
        throw new InterruptedException();
      }
      if (latest == null || (again && !latest.thread.isAlive())) {
        latest = new Run();
        latest.thread.setDaemon(true);
        latest.thread.start();
      }
      run = latest;
    }
    run.thread.join(WAIT_MILLIS);
    long ageSeconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - run.startedNanos);
    return new Report(run.state, run.scan.visited(), ageSeconds, run.findings.rows());
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (latest != null) {
      latest.thread.interrupt();
    }
  }

  private final class Run {
    final long startedNanos = System.nanoTime();
    final PacedScan scan = new PacedScan(store, LIMIT);
    final Findings findings = newFindings.get();
    final Thread thread = new Thread(this::gather, "sgs-admin-scan");
    volatile String state = "running";

    private void gather() {
      try {
        state = findings.gather(scan, new Listings(store)) ? "done" : "out of time";
      } catch (InterruptedException | StoreUnavailableException stopping) {
        state = "failed";
      } catch (RuntimeException failure) {
        state = "failed";
        QueuedLogger.of(BackgroundScan.class).warn("A scan of the store failed.", failure);
      }
    }
  }
}
