package io.sgs.launcher.dev;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Waits for work that runs game code with no time limit, such as a boot. The work has a thread of
 * its own, so that the loop can leave an endless loop behind. Only the loop's thread waits.
 */
final class Patience {
  /** The work had taken long, and the developer has saved again or asked to stop. */
  static final class RanOut extends Exception {
    private static final long serialVersionUID = 1;
  }

  private static final long LIMIT_NANOS = Duration.ofSeconds(5).toNanos();
  private static final long POLL_MILLIS = 50;

  private final Debugger debugger;
  private final DevClock clock;
  private final BooleanSupplier savedAgain;
  private final Future<?> stopRequest;
  private boolean sawBreakpoint;

  Patience(Debugger debugger, DevClock clock, BooleanSupplier savedAgain, Future<?> stopRequest) {
    this.debugger = debugger;
    this.clock = clock;
    this.savedAgain = savedAgain;
    this.stopRequest = stopRequest;
  }

  <T> T await(Supplier<T> work) throws ExecutionException, InterruptedException, RanOut {
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(work, task -> new Thread(task, "sgs-boot").start());
    sawBreakpoint = false;
    long pausedNanos = clock.pausedNanos();
    long sinceNanos = clock.nanoTime();
    while (true) {
      try {
        return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        boolean paused = debugger.holdsAThread() || clock.pausedNanos() > pausedNanos;
        pausedNanos = clock.pausedNanos();
        sawBreakpoint |= paused;
        if (paused && !stopRequest.isDone()) {
          sinceNanos = clock.nanoTime();
        } else if (clock.nanoTime() - sinceNanos > LIMIT_NANOS
            && (stopRequest.isDone() || savedAgain.getAsBoolean())) {
          throw new RanOut();
        }
      }
    }
  }

  /** Whether a debugger held any thread during the latest wait. */
  boolean sawBreakpoint() {
    return sawBreakpoint;
  }
}
