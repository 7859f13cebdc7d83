package io.sgs.engine.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Logs warnings that clients or games can cause at will: a burst, then one in 10 s. */
public final class ThrottledLog {
  private static final long NANOS_PER_LINE = TimeUnit.SECONDS.toNanos(10);
  private static final int USUAL_BURST = 100;

  private final Logger log;
  private final Clock clock;
  private final long burstNanos;

  @GuardedBy("this")
  private long paidUntilNanos;

  @GuardedBy("this")
  private long skipped;

  public ThrottledLog(Class<?> source, Clock clock) {
    this(source, clock, USUAL_BURST);
  }

  public ThrottledLog(Class<?> source, Clock clock, int burst) {
    this.burstNanos = burst * NANOS_PER_LINE;
    this.log = QueuedLogger.of(source);
    this.clock = clock;
    this.paidUntilNanos = clock.nanoTime();
  }

  /**
   * As {@link Logger#warn(String, Object...)}: a last argument that is a throwable is logged with
   * its stack.
   */
  public void warn(String format, @Nullable Object... arguments) {
    long missed;
    synchronized (this) {
      long now = clock.nanoTime();
      long debt = Math.max(0, paidUntilNanos - now);
      if (debt + NANOS_PER_LINE > burstNanos) {
        skipped++;
        return;
      }
      paidUntilNanos = now + debt + NANOS_PER_LINE;
      missed = skipped;
      skipped = 0;
    }
    String line =
        missed == 0 ? format : format + " (" + missed + " earlier warnings were left out)";
    log.warn(line, arguments);
  }
}
