package io.sgs.engine.runtime;

import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;

/**
 * Notices when a part of the server has work waiting and completes none, whatever the cause, and
 * logs what every thread is doing.
 *
 * <p>It counts samples and not time, so a pause of the whole process is no stall. It takes no lock,
 * since any lock may be the one that is held for ever.
 */
public final class StallDetector implements Stage {
  /** A part of the server that must keep moving. Neither of its suppliers may block. */
  public static final class Part {
    private final String name;
    private final BooleanSupplier hasWork;
    private final LongSupplier completed;

    // The detector owns these.
    private long lastCompleted;
    private int stillSamples;

    /** The value of {@code completed} changes whenever the part gets something done. */
    public Part(String name, BooleanSupplier hasWork, LongSupplier completed) {
      this.name = name;
      this.hasWork = hasWork;
      this.completed = completed;
    }

    private void sample(boolean excused) {
      long now = completed.getAsLong();
      if (!hasWork.getAsBoolean() || now != lastCompleted) {
        stillSamples = 0;
      } else if (!excused && stillSamples < SAMPLES) {
        stillSamples++;
      }
      lastCompleted = now;
    }
  }

  private static final int SAMPLES = 15;
  private static final Logger log = QueuedLogger.of(StallDetector.class);

  private final Supplier<List<Part>> parts;
  private final BooleanSupplier isExcused;
  private final Duration timeout;
  private volatile boolean stalled; // Only this stage writes it.

  /** Time does not count while {@code isExcused} holds, as in a wait for the database. */
  public StallDetector(Supplier<List<Part>> parts, BooleanSupplier isExcused, Duration timeout) {
    this.parts = parts;
    this.isExcused = isExcused;
    this.timeout = timeout;
  }

  public boolean isStalled() {
    return stalled;
  }

  @Override
  public long step() {
    boolean excused = isExcused.getAsBoolean();
    List<Part> all = parts.get();
    all.forEach(part -> part.sample(excused));
    List<String> still =
        all.stream().filter(part -> part.stillSamples == SAMPLES).map(part -> part.name).toList();
    if (!stalled && !still.isEmpty()) {
      log.error(
          "The server is stalled: work has waited for {} for {} ms (sgs.health.timeout), and none has completed. Its health checks fail until some does.",
          String.join(" and ", still),
          timeout.toMillis(),
          ThreadDump.take());
    } else if (stalled && still.isEmpty()) {
      log.info("The server is making progress again.");
    }
    stalled = !still.isEmpty();
    return timeout.toNanos() / SAMPLES;
  }
}
