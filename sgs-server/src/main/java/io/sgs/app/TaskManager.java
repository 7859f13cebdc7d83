package io.sgs.app;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/**
 * Schedules durable tasks. They start after the scheduling transaction commits, in no promised
 * order, and outlive restarts. Delays are in milliseconds of application time, which stands still
 * while the server is down.
 */
public interface TaskManager {
  /**
   * Runs a task as soon as it can.
   *
   * @throws IllegalArgumentException if it is not serializable
   */
  void scheduleTask(Task task);

  /**
   * Runs a task no sooner than {@code delay} after this call.
   *
   * @throws IllegalArgumentException if it is not serializable, or the delay is negative
   */
  void scheduleTask(Task task, long delay);

  /**
   * Runs a task at {@code delay + n * period}. Runs never overlap; overdue ones follow back to
   * back.
   */
  PeriodicTaskHandle schedulePeriodicTask(Task task, long delay, long period);

  /** As {@link #schedulePeriodicTask(Task, long, long)}, with a choice about overdue runs. */
  default PeriodicTaskHandle schedulePeriodicTask(
      Task task, long delay, long period, MissedRuns missedRuns) {
    return schedulePeriodicTask(task, delay, period);
  }

  /**
   * Runs a task once the wall clock reaches {@code due}; if the server is down then, after its next
   * boot.
   */
  default void scheduleTaskAt(Task task, Instant due) {
    scheduleTask(task, Math.max(0, Duration.between(now(), due).toMillis()));
  }

  /**
   * Whether this transaction is young enough to take on more work, rather than schedule a task for
   * it.
   */
  boolean shouldContinue();

  /** The wall-clock time of this transaction, the same on every call. The test kit controls it. */
  default Instant now() {
    return Instant.now();
  }

  /**
   * A random source for this transaction; not for secrets, and not to be stored. The test kit seeds
   * it.
   */
  default RandomGenerator random() {
    return ThreadLocalRandom.current();
  }
}
