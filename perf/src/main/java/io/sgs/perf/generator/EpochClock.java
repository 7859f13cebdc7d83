package io.sgs.perf.generator;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Monotonic nanoseconds, set once from the wall clock so that processes can compare them. */
public final class EpochClock {
  private static final long OFFSET_NANOS = offset();

  private EpochClock() {}

  public static long nanos() {
    return at(System.nanoTime());
  }

  /** Converts a reading of {@link System#nanoTime}. */
  public static long at(long nanoTime) {
    return nanoTime + OFFSET_NANOS;
  }

  /** Keeps the tightest of several readings, as any one may be interrupted. */
  private static long offset() {
    long offset = 0;
    long tightest = Long.MAX_VALUE;
    for (int i = 0; i < 10; i++) {
      long before = System.nanoTime();
      Instant wall = Instant.now();
      long took = System.nanoTime() - before;
      if (took < tightest) {
        tightest = took;
        offset = ChronoUnit.NANOS.between(Instant.EPOCH, wall) - before;
      }
    }
    return offset;
  }
}
