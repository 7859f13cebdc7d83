package io.sgs.engine.admin;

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
  /** What one run gathers. Any thread may ask for its rows so far. */
  interface Findings {
    /** Returns false if the time ran out. */
    boolean gather(PacedScan scan, Listings listings) throws InterruptedException;

    List<?> rows();
  }

  /**
   * The latest run.
   *
   * @param state "running", "done", "out of time" or "failed"
   */
  record Report(String state, long records, long ageSeconds, List<?> rows) {}

  private static final Duration LIMIT = Duration.ofMinutes(15);

  /** Enough for a small world to be answered in one request. */
  private static final long WAIT_MILLIS = 200;

  private final Store store;
  private final Supplier<Findings> newFindings;

  // Guarded by this.
  private @Nullable Run latest;
  private boolean closed;

  BackgroundScan(Store store, Supplier<Findings> newFindings) {
    this.store = store;
    this.newFindings = newFindings;
  }

  /** Starts a run if there has been none, or if asked to and none is running. */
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
