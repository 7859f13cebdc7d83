package io.sgs.engine.schedule;

import io.sgs.app.ExceptionRetryStatus;
import io.sgs.app.RollbackException;
import io.sgs.app.TransactionException;
import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.commit.Claim;
import io.sgs.engine.commit.Conflict;
import io.sgs.engine.commit.Footprint;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.serial.OtherBuildException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.txn.LogContext;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decides what follows a failed attempt. */
public final class RetryPolicy {
  private static final int CONFLICTS_BEFORE_PRIORITY = 3;
  private static final int CONFLICTS_BEFORE_BACKING_OFF = 100;

  /** A few refusals are routine. Priority for all of those would have nodes block one another. */
  private static final int REFUSALS_BEFORE_PRIORITY = 12;

  private static final int FAILURES_BEFORE_BACKING_OFF = 2;
  private static final int FAILURES_BEFORE_REPORT = 16;
  private static final long FIRST_BACKOFF_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final int BACKOFF_DOUBLINGS = 10;
  private static final long HARD_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(30);

  /**
   * A new JVM loads and interprets classes, so a time-out this soon says nothing about the game.
   */
  private static final long COLD_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final long limitNanos;
  private final long hardLimitNanos;
  private final long startedNanos;
  private final GameFailures gameFailures;
  private final ThrottledLog log;

  public RetryPolicy(Duration timeLimit, GameFailures gameFailures, Clock clock) {
    this.limitNanos = timeLimit.toNanos();
    this.hardLimitNanos = Math.max(HARD_LIMIT_NANOS, limitNanos);
    this.startedNanos = clock.nanoTime();
    this.gameFailures = gameFailures;
    this.log = new ThrottledLog(RetryPolicy.class, clock);
  }

  public static boolean isRetryable(Throwable failure) {
    try {
      return failure instanceof ExceptionRetryStatus status && status.shouldRetry();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError broken) {
      return false; // The answer comes from game code, which must not take the worker with it.
    }
  }

  long limitNanos(Event event) {
    if (!event.hasTimeLimit()) {
      return Transaction.NO_LIMIT;
    }
    return event.retries != null && event.retries.timedOut ? hardLimitNanos : limitNanos;
  }

  void askForPriorityIfStarved(Event event, Transaction txn) {
    if (event.undoings >= REFUSALS_BEFORE_PRIORITY) {
      txn.attempt().starvedFor(event.retries().starvedMillis(txn.startedNanos()));
    }
  }

  /** A failure may come of stale data, and then it never was one. */
  void reportOnceConfirmed(Event event, Transaction clearingUp, Throwable failure) {
    if (clearingUp.attempt().needsConfirming()) {
      String what = event.retries().failedAs;
      clearingUp.attempt().onRelease(() -> report(event, what, failure), 0);
    }
  }

  /** Returns what to wait for, or null to try again at once. */
  @Nullable Pause afterFailure(Event event, Transaction txn, Throwable failure) {
    Retries retries = event.retries();
    if (txn.attempt().wasOvertakenByRefusal()) {
      return null;
    }
    if (failure instanceof Conflict conflict) {
      return afterConflict(event, retries, txn, conflict);
    }
    return LogContext.about(txn, () -> afterOwnFailure(event, retries, txn, failure));
  }

  private @Nullable Pause afterOwnFailure(
      Event event, Retries retries, Transaction txn, Throwable failure) {
    if (failure instanceof TransactionTimeoutException && txn.ageNanos() > txn.limitNanos()) {
      afterTimeout(event, retries, txn, failure);
      return null;
    }
    if (isRetryable(failure)) {
      if (!(failure instanceof StoreUnavailableException)) {
        txn.attempt().distrustReads();
      }
      return backOff(event, retries, txn, failure);
    }
    failForGood(event, retries, txn, failure);
    return null;
  }

  private @Nullable Pause afterConflict(
      Event event, Retries retries, Transaction txn, Conflict conflict) {
    Claim blocker = conflict.blocker();
    if (blocker != null) {
      return Pause.until(blocker);
    }
    // A slow attempt is too dear to lose three times.
    if (++retries.conflicts >= CONFLICTS_BEFORE_PRIORITY
        || txn.ageNanos() > FIRST_BACKOFF_NANOS * 10) {
      if (retries.footprint == null) {
        retries.footprint = new Footprint();
      }
      retries.footprint.add(txn.attempt());
    }
    return retries.conflicts < CONFLICTS_BEFORE_BACKING_OFF
        ? null
        : backOff(event, retries, txn, conflict);
  }

  /**
   * The second attempt gets all the time that there is. A limit that grew by steps would throw away
   * as much work again as the event takes, or more.
   */
  private void afterTimeout(Event event, Retries retries, Transaction txn, Throwable timeout) {
    long tookMillis = txn.ageNanos() / 1_000_000;
    if (txn.countedNanos() > hardLimitNanos) {
      String message =
          "It ran for %d ms, and nothing may run for over %d ms. Split the work into tasks, or raise sgs.task.timeout.";
      failForGood(
          event,
          retries,
          txn,
          new TransactionException(
              message.formatted(tookMillis, hardLimitNanos / 1_000_000), timeout));
      return;
    }
    retries.timedOut = true;
    if (txn.startedNanos() - startedNanos < COLD_NANOS) {
      return;
    }
    log.warn(
        "{} timed out after {} ms, and runs again with a limit of {} ms. If this is usual, split its work or raise sgs.task.timeout.",
        txn.describe(),
        tookMillis,
        hardLimitNanos / 1_000_000);
  }

  private @Nullable Pause backOff(
      Event event, Retries retries, Transaction txn, Throwable failure) {
    int failures = ++retries.failures;
    if (!(failure instanceof Conflict
        || failure instanceof StoreUnavailableException
        || failure instanceof OtherBuildException)) {
      retries.gameFailures++;
    }
    if (failures <= FAILURES_BEFORE_BACKING_OFF) {
      return null;
    }
    if (retries.failure == null && !event.keepsTrying(retries.gameFailures)) {
      failForGood(event, retries, txn, failure);
      return null;
    }
    if (failures >= FAILURES_BEFORE_REPORT && Integer.bitCount(failures) == 1) {
      log.warn(
          "{} has failed {} times, and is still being retried.", txn.describe(), failures, failure);
    }
    return Pause.lasting(
        FIRST_BACKOFF_NANOS
            << Math.min(BACKOFF_DOUBLINGS, failures - FAILURES_BEFORE_BACKING_OFF - 1));
  }

  private void failForGood(Event event, Retries retries, Transaction txn, Throwable failure) {
    if (retries.failure != null) {
      retries.clearingUpFailed = true;
      retries.failedAttempt = txn.attempt();
      gameFailures.failed("Clearing up after: " + event.describe(), failure);
      return;
    }
    retries.failure = failure;
    retries.failedAttempt = txn.attempt();
    retries.failedAs = txn.describe();
    retries.footprint = null;
    if (!txn.attempt().needsConfirming()) {
      report(event, retries.failedAs, failure);
    }
  }

  private void report(Event event, String what, Throwable failure) {
    Throwable fault =
        failure instanceof RollbackException && event.mayRollBack() ? failure.getCause() : failure;
    if (fault != null && event.logsFailure()) {
      gameFailures.failed(what, fault);
    }
  }
}
