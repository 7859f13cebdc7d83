package io.sgs.engine.session;

import io.sgs.engine.runtime.Clock;

/**
 * How fast one client may send. A message costs time, by the count or by its size, whichever is
 * more, and a connection may run a second ahead of the clock. So it needs one number: the time up
 * to which it has spent.
 *
 * <p>The clock is read only when a connection seems too far ahead by the last reading that anyone
 * took. A stale reading can add one more second to a burst, and nothing to the lasting rate.
 */
public final class SendRate {
  private static final long SECOND_NANOS = 1_000_000_000;

  /** A paused client waits this much longer than it must, so that pauses are few. */
  private static final long REST_NANOS = SECOND_NANOS / 50;

  private static final int FRACTION_BITS = 10;

  private final long nanosPerMessage;
  private final long scaledNanosPerByte;
  private final Clock clock;
  private final long originNanos;
  private volatile long lastReadingNanos; // An older reading that is written late does no harm.

  /** A rate of 0 is no limit. */
  public SendRate(int messagesPerSecond, long bytesPerSecond, Clock clock) {
    this.nanosPerMessage = messagesPerSecond == 0 ? 0 : SECOND_NANOS / messagesPerSecond;
    this.scaledNanosPerByte =
        bytesPerSecond == 0 ? 0 : (SECOND_NANOS << FRACTION_BITS) / bytesPerSecond;
    this.clock = clock;
    this.originNanos = clock.nanoTime();
  }

  /** Returns the time up to which a connection has spent, with one more message. It starts at 0. */
  long spend(long spentNanos, int bytes) {
    long cost = Math.max(nanosPerMessage, (bytes * scaledNanosPerByte) >> FRACTION_BITS);
    long reading = lastReadingNanos;
    long spent = Math.max(spentNanos, reading) + cost;
    return spent - reading <= SECOND_NANOS ? spent : Math.max(spent, readClock() + cost);
  }

  /** How long a connection must pause after {@link #spend}, or 0. */
  long pauseNanos(long spentNanos) {
    long over = spentNanos - lastReadingNanos - SECOND_NANOS;
    return over > 0 ? over + REST_NANOS : 0;
  }

  private long readClock() {
    long now = clock.nanoTime() - originNanos;
    lastReadingNanos = now;
    return now;
  }
}
