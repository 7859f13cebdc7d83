package io.sgs.engine.world;

import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Says every few seconds how far long work has come. Short work says nothing. Thread-safe. */
public final class Progress {
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Consumer<String> out;
  private final LongSupplier nanoTime;

  // Guarded by this.
  private String stage = "Starting";
  private long count;
  private long startedNanos;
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

  /** With 0, only reports if that is due, as another thread may for work that cannot be counted. */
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
