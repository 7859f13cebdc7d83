package io.sgs.perf.overload;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.perf.process.LoadFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.HdrHistogram.Histogram;

/** Does something at a fixed rate on a thread of its own, and times it from when it was due. */
final class Pacer implements AutoCloseable {
  interface Step {
    /** The count starts at 1. */
    void run(long count) throws IOException;
  }

  private final String who;
  private final Histogram nanos = new Histogram(2);
  private final FutureTask<Histogram> running;
  private volatile long stopNanos;
  private volatile boolean stopping;

  Pacer(String who, int perSecond, Step step) {
    this.who = who;
    running = new FutureTask<>(() -> run(1_000_000_000L / perSecond, step));
    var thread = new Thread(running, "pacer");
    thread.setDaemon(true);
    thread.start();
  }

  private Histogram run(long periodNanos, Step step) throws IOException {
    long due = System.nanoTime();
    // What was due before the stop is still done, or a stall at the end would go unseen.
    for (long count = 1; !stopping || due - stopNanos < 0; count++, due += periodNanos) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(due - System.nanoTime()));
      step.run(count);
      nanos.recordValue(Math.max(0, System.nanoTime() - due));
    }
    return nanos;
  }

  void stopSoon() {
    if (!stopping) {
      stopNanos = System.nanoTime();
      stopping = true;
    }
  }

  /** Stops, and returns the times. */
  Histogram finish() {
    stopSoon();
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(running));
    } catch (ExecutionException failure) {
      throw new LoadFailure(who + " was not served: " + failure.getCause(), failure);
    }
  }

  @Override
  public void close() {
    finish();
  }
}
