package io.sgs.launcher.dev;

import io.sgs.engine.runtime.Clock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * The server's time in development. Wall time may be ahead of the system's, and monotonic time
 * leaves out the pauses of the whole JVM.
 *
 * <p>Nothing runs while a debugger suspends all threads, so a pause can only be seen afterwards, as
 * a gap between two readings. The loop and the engine's watchdog read this clock many times a
 * second, so under a debugger a long gap is a pause. Whoever reads first after the pause takes it
 * out, and no thread ever sees the jump. There is no lock, because a debugger may suspend its
 * holder.
 */
final class DevClock implements Clock {
  static final long LONGEST_GAP_NANOS = Duration.ofMillis(250).toNanos();

  private record Reading(long systemNanos, long pausedNanos, boolean debugged) {}

  private final LongSupplier systemNanos;
  private final BooleanSupplier debugged;
  private final AtomicReference<Reading> last;
  private volatile long aheadMillis;

  DevClock(LongSupplier systemNanos, BooleanSupplier debugged) {
    this.systemNanos = systemNanos;
    this.debugged = debugged;
    last = new AtomicReference<>(new Reading(systemNanos.getAsLong(), 0, false));
  }

  @Override
  public long nanoTime() {
    Reading now = read();
    return now.systemNanos - now.pausedNanos;
  }

  /** All the time that has been left out so far. */
  long pausedNanos() {
    return read().pausedNanos;
  }

  private Reading read() {
    return last.updateAndGet(
        before -> {
          long now = systemNanos.getAsLong();
          // A debugger may attach and pause between two readings, or end a pause by leaving.
          boolean attached = isDebugged();
          long excess = Math.max(0, now - before.systemNanos - LONGEST_GAP_NANOS);
          long paused = attached || before.debugged ? excess : 0;
          return new Reading(now, before.pausedNanos + paused, attached);
        });
  }

  @Override
  public long wallMillis() {
    return System.currentTimeMillis() + aheadMillis;
  }

  @Override
  public boolean isDebugged() {
    return debugged.getAsBoolean();
  }

  long aheadMillis() {
    return aheadMillis;
  }

  void setAhead(long millis) {
    aheadMillis = millis;
  }
}
