package io.sgs.engine.world;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Reports the progress of long work every few seconds. Short work reports nothing. Thread-safe. */
public final class Progress {
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Consumer<String> out;
  private final LongSupplier nanoTime;

  @GuardedBy("this")
  private String stage = "Starting";

  @GuardedBy("this")
  private long count;

  @GuardedBy("this")
  private long startedNanos;

  @GuardedBy("this")
  private long reportedNanos;

  public Progress(Consumer<String> out, LongSupplier nanoTime) {
    this.out = out;
    this.nanoTime = nanoTime;
    startedNanos = nanoTime.getAsLong();
    reportedNanos = startedNanos;
  }

  public static Progress silent() {
    return new Progress(line -> {}, () -> 0);
  }

  public synchronized void begin(String stage) {
    this.stage = stage;
    count = 0;
    startedNanos = nanoTime.getAsLong();
  }

  /**
   * Counts finished records, and reports if a report is due. Another thread may pass 0 to get
   * reports of work that cannot be counted.
   */
  public synchronized void advance(long records) {
    count += records;
    long now = nanoTime.getAsLong();
    if (now - reportedNanos >= INTERVAL_NANOS) {
      reportedNanos = now;
      String done = count == 0 ? "" : count + " done in ";
      out.accept(
          "%s: %s%d s".formatted(stage, done, TimeUnit.NANOSECONDS.toSeconds(now - startedNanos)));
    }
  }
}
