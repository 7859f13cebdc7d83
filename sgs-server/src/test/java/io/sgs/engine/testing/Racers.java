package io.sgs.engine.testing;

import java.util.SplittableRandom;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Runs a body on several real threads at once, and rethrows what any of them throws. */
public final class Racers {
  public interface Body {
    void run(int racer, SplittableRandom random) throws Exception;
  }

  /** Only a lost wake-up or a deadlock takes this long. */
  public static final long PATIENCE_SECONDS = 30;

  private Racers() {}

  public static void run(int count, Body body) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(count);
    try {
      var finished = new ExecutorCompletionService<Integer>(threads);
      for (int i = 0; i < count; i++) {
        int racer = i;
        var unused =
            finished.submit(
                () -> {
                  body.run(racer, new SplittableRandom(racer));
                  return racer;
                });
      }
      for (int i = 0; i < count; i++) {
        finished.take().get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  /** Spins for a moment of random length, to land anywhere in another thread's few instructions. */
  public static void jitter(SplittableRandom random) {
    for (int spins = random.nextInt(1 << random.nextInt(8)); spins > 0; spins--) {
      Thread.onSpinWait();
    }
  }

  /**
   * Spins at first, because a thread that parks wakes too late to race with the one it waits for.
   */
  public static void await(String what, BooleanSupplier condition) throws InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      long waitedNanos = System.nanoTime() - start;
      if (waitedNanos > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
        throw new AssertionError("Gave up waiting for " + what);
      }
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (waitedNanos > 20_000) {
        LockSupport.parkNanos(10_000);
      }
    }
  }

  /** Stays true for this long, which bounds a test's time on a busy machine. */
  public static BooleanSupplier forMillis(long millis) {
    long start = System.nanoTime();
    return () -> System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(millis);
  }
}
