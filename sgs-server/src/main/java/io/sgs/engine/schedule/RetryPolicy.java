package io.sgs.engine.schedule;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ErrorCode;
import io.sgs.app.ExceptionRetryStatus;
import io.sgs.app.RollbackException;
import io.sgs.app.TransactionException;
import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.commit.Conflict;
import io.sgs.engine.commit.PriorityLock;
import io.sgs.engine.commit.ReadSet;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.txn.LogContext;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decides what each attempt at an event runs, and what follows if it fails. */
public class RetryPolicy {
  private static final int CONFLICTS_BEFORE_PRIORITY = 3;
  private static final int CONFLICTS_BEFORE_BACKING_OFF = 100;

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
  private final Clock clock;
  private final ThrottledLog log;

  public RetryPolicy(Duration timeLimit, GameFailures gameFailures, Clock clock) {
    this.limitNanos = timeLimit.toNanos();
    this.hardLimitNanos = Math.max(HARD_LIMIT_NANOS, limitNanos);
    this.startedNanos = clock.nanoTime();
    this.gameFailures = gameFailures;
    this.clock = clock;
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
    if (!event.hasTimeLimit() || clock.isDebugged()) {
      return Transaction.NO_LIMIT;
    }
    return event.retries != null && event.retries.timedOut ? hardLimitNanos : limitNanos;
  }

  /** The longest that any attempt with a time limit may run. */
  protected final long hardLimitNanos() {
    return hardLimitNanos;
  }

  protected static boolean takesPriority(Event event) {
    return event.takesPriority();
  }

  /** Returns what an event that has been tried before must wait for first, or null. */
  protected @Nullable Pause beforeRetry(Event event) {
    return null;
  }

  /** Runs the event, or if that has failed for good, clears up after it. */
  protected void run(Event event, Transaction txn) throws Exception {
    Retries retries = event.retries;
    // A reloaded build could not recognize the old build's exception, so it gets the event itself.
    if (retries != null
        && retries.phase == Retries.Phase.GIVE_UP
        && retries.failedOn != txn.serializer()) {
      forgetFailure(event);
    }
    if (retries == null || retries.phase == Retries.Phase.RUN) {
      event.run(txn);
    } else if (retries.phase == Retries.Phase.GIVE_UP) {
      event.giveUp(txn, requireNonNull(retries.failure));
    } else {
      event.abandon(txn);
    }
  }

  /** Returns what to wait for, or null to try again at once. */
  protected @Nullable Pause afterFailure(Event event, Transaction txn, Throwable failure) {
    Retries retries = event.retries();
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
    if (isRetryable(failure) || waitsOut(event, failure)) {
      return backOff(event, retries, txn, failure);
    }
    failForGood(event, retries, txn, failure);
    return null;
  }

  /** An event with nobody to tell of a temporary refusal would otherwise be lost to it. */
  private static boolean waitsOut(Event event, Throwable failure) {
    try {
      return event.logsFailure()
          && !event.mayRollBack()
          && failure instanceof ErrorCode refusal
          && refusal.isTemporary();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError broken) {
      return false;
    }
  }

  private @Nullable Pause afterConflict(
      Event event, Retries retries, Transaction txn, Conflict conflict) {
    PriorityLock blocker = conflict.blocker();
    if (blocker != null) {
      return Pause.until(blocker);
    }
    // A slow attempt is too dear to lose three times.
    if ((++retries.conflicts >= CONFLICTS_BEFORE_PRIORITY
            || txn.ageNanos() > FIRST_BACKOFF_NANOS * 10)
        && event.takesPriority()) {
      if (retries.lostReads == null) {
        retries.lostReads = new ReadSet();
      }
      retries.lostReads.add(txn.attempt());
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
    if (isGamesFault(failure)) {
      retries.gameFailures++;
    }
    if (failures <= FAILURES_BEFORE_BACKING_OFF) {
      return null;
    }
    if (retries.phase == Retries.Phase.RUN && !event.keepsTrying(retries.gameFailures)) {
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

  protected boolean isGamesFault(Throwable retryable) {
    return !(retryable instanceof Conflict || retryable instanceof StoreUnavailableException);
  }

  private void failForGood(Event event, Retries retries, Transaction txn, Throwable failure) {
    if (retries.phase != Retries.Phase.RUN) {
      retries.phase = Retries.Phase.ABANDON;
      failedToClearUp(event, "Clearing up after: " + event.describe(), failure);
      failedForGood(event, txn, null);
      return;
    }
    retries.phase = Retries.Phase.GIVE_UP;
    retries.failure = failure;
    retries.failedOn = txn.serializer();
    retries.lostReads = null;
    Throwable fault =
        failure instanceof RollbackException && event.mayRollBack() ? failure.getCause() : failure;
    failedForGood(event, txn, event.logsFailure() ? fault : null);
  }

  /** The attempt has failed for good. {@code fault} is what the game's developer is to hear of. */
  protected void failedForGood(Event event, Transaction txn, @Nullable Throwable fault) {
    if (fault != null) {
      gameFailures.failed(txn.describe(), fault);
    }
  }

  protected void failedToClearUp(Event event, String what, Throwable failure) {
    gameFailures.failed(what, failure);
  }

  /** Lets an event run again, as if it had never failed for good. */
  protected static void forgetFailure(Event event) {
    event.retries().phase = Retries.Phase.RUN;
    event.retries().failure = null;
  }
}
