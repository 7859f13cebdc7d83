package io.sgs.engine.session;

import java.time.Duration;

/**
 * When a resumable session is given up.
 *
 * @param backlogBytes how much may wait for it while it has no link
 * @param longestPause for how long a debugger may stop the server's clock
 */
public record ResumeLimits(Duration grace, long backlogBytes, Duration longestPause) {
  /** A client's patience follows from this, and its clock runs on through a pause. */
  Duration graceToAnnounce() {
    return grace.plus(longestPause);
  }

  /** A client that takes messages and acknowledges none would keep the log from being trimmed. */
  long maxAgeNanos() {
    return grace.multipliedBy(2).plusMinutes(1).toNanos();
  }
}
