package io.sgs.engine.schedule;

import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.Footprint;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an event's failed attempts leave for the next. */
final class Retries {
  int conflicts;
  int failures;
  int gameFailures; // those of the failures that were no conflict, and no fault of the store
  boolean timedOut;
  final Map<Object, Object> keptResults = new HashMap<>();
  @Nullable Footprint footprint;
  private boolean starving;
  private long starvingSinceNanos;

  // Set once the event has failed for good, after which its attempts only clear up.
  @Nullable Throwable failure;
  @Nullable Attempt failedAttempt;
  String failedAs = ""; // the failed attempt's description, which has the game's name for it
  boolean clearingUpFailed;

  /** A failure counts only if what its attempt read does. */
  void forgetFailureIfUndone() {
    if (failedAttempt != null && failedAttempt.wasOvertakenByRefusal()) {
      forgetFailure();
    }
  }

  void forgetFailure() {
    failure = null;
    failedAttempt = null;
    clearingUpFailed = false;
  }

  /** At least 1, and counted from the first call. */
  long starvedMillis(long nowNanos) {
    if (!starving) {
      starving = true;
      starvingSinceNanos = nowNanos;
    }
    return 1 + (nowNanos - starvingSinceNanos) / 1_000_000;
  }
}
