package io.sgs.engine.session;

import java.time.Duration;

/**
 * When a resumable session is given up.
 *
 * @param backlogBytes how much may wait for it while it has no link
 */
public record ResumeLimits(Duration grace, long backlogBytes) {
  /** A client that takes messages and acknowledges none would keep the log from being trimmed. */
  long maxAgeNanos() {
    return grace.multipliedBy(2).plusMinutes(1).toNanos();
  }
}
