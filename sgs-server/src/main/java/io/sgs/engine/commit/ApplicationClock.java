package io.sgs.engine.commit;

import io.sgs.engine.runtime.Clock;
import java.util.concurrent.TimeUnit;

/**
 * Time that passes only while a server runs. It resumes from the value saved with the last batch.
 */
public final class ApplicationClock {
  private static final long NANOS_PER_MILLI = 1_000_000;
  private static final long MAX_DRIFT_MILLIS = 100;

  private final Clock clock;
  private final long originNanos;
  private volatile long originMillis; // Only one thread writes it.

  public ApplicationClock(Clock clock, long savedMillis) {
    this.clock = clock;
    this.originNanos = clock.nanoTime();
    this.originMillis = savedMillis;
  }

  /** Steps to the time that a cluster shares, if it has drifted from that. */
  public void follow(long sharedMillis) {
    long drift = millis() - sharedMillis;
    if (Math.abs(drift) > MAX_DRIFT_MILLIS) {
      originMillis = sharedMillis - elapsedNanos() / NANOS_PER_MILLI;
    }
  }

  /** Jumps forward. A cluster's node must not, since it follows the shared time. */
  public void advance(long millis) {
    long origin = originMillis;
    originMillis = origin + millis;
  }

  public long millis() {
    return originMillis + elapsedNanos() / NANOS_PER_MILLI;
  }

  /** Rounded up, for the start of a delay that must not end early. */
  public long millisRoundedUp() {
    return originMillis + (elapsedNanos() + NANOS_PER_MILLI - 1) / NANOS_PER_MILLI;
  }

  public long nanosUntil(long millis) {
    return TimeUnit.MILLISECONDS.toNanos(millis - originMillis) - elapsedNanos();
  }

  private long elapsedNanos() {
    return clock.nanoTime() - originNanos;
  }
}
