package io.sgs.engine.net;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Logs one kind of warning at most once a minute, however often clients cause it. */
public final class QuietLog {
  private static final long INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Logger log;
  private final LongSupplier nanoClock;

  @GuardedBy("this")
  private long nextNanos;

  @GuardedBy("this")
  private long suppressed;

  public QuietLog(Logger log, LongSupplier nanoClock) {
    this.log = log;
    this.nanoClock = nanoClock;
    this.nextNanos = nanoClock.getAsLong();
  }

  public void warn(Supplier<String> message, @Nullable Throwable cause) {
    long missed;
    synchronized (this) {
      long nowNanos = nanoClock.getAsLong();
      if (nowNanos - nextNanos < 0) {
        suppressed++;
        return;
      }
      nextNanos = nowNanos + INTERVAL_NANOS;
      missed = suppressed;
      suppressed = 0;
    }
    String more = missed == 0 ? "" : " (" + missed + " more since the last such line)";
    log.warn(message.get() + more, cause);
  }
}
