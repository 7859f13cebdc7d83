package io.sgs.engine.job;

import io.sgs.app.Job;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A job's answers about its next attempt, asked for in a transaction and checked. */
record JobPlan(Job<?> job, Duration timeLimit, boolean isLast, Duration backoff) {
  private static final Duration LONGEST = Duration.ofDays(365);

  static JobPlan of(Job<?> job, int failures) {
    int maxAttempts = job.maxAttempts();
    if (maxAttempts < 1) {
      throw new IllegalArgumentException(
          "maxAttempts() of %s is %d. Return at least 1."
              .formatted(job.getClass().getName(), maxAttempts));
    }
    boolean isLast = failures + 1 >= maxAttempts;
    return new JobPlan(
        job,
        inRange(job, "timeLimit", job.timeLimit(), Duration.ofMillis(1)),
        isLast,
        isLast ? Duration.ZERO : inRange(job, "backoff", job.backoff(failures + 1), Duration.ZERO));
  }

  /** Anything longer than a year is as good as a year. */
  private static Duration inRange(
      Job<?> job, String method, @Nullable Duration value, Duration least) {
    if (value == null || value.compareTo(least) < 0) {
      throw new IllegalArgumentException(
          "%s() of %s is %s. Return at least %d ms."
              .formatted(method, job.getClass().getName(), value, least.toMillis()));
    }
    return value.compareTo(LONGEST) > 0 ? LONGEST : value;
  }
}
