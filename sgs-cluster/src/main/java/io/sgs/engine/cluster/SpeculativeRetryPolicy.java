package io.sgs.engine.cluster;

import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.commit.Conflict;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Notifications;
import io.sgs.engine.schedule.Pause;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Retries on a shared store, where a failure may come of stale data and then never was one. So the
 * attempt that clears up after a failure carries the failed attempt's reads to the store, and the
 * failure is reported only if the store confirms them.
 *
 * <p>An event that keeps being rolled back, or has lost much work that way, joins the {@link
 * Claims}.
 */
final class SpeculativeRetryPolicy extends RetryPolicy {
  /**
   * An event that fails so often in a row may never commit, and so is reported without the store's
   * word.
   */
  private static final int MAX_UNREPORTED = 8;

  /** Doubled for each unreported failure, this comes to about 8 s in all. */
  private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(16);

  private record Failure(String what, Throwable cause) {}

  /** What an event keeps between its attempts. Whoever holds the event's queue owns it. */
  private static final class History {
    final Losses losses = new Losses();
    @Nullable SpeculativeAttempt failed;
    final List<Failure> unreported = new ArrayList<>();
    @Nullable Serializer failedOn;
  }

  private final Notifications notifications;
  private final Claims claims;
  private final Clock clock;

  SpeculativeRetryPolicy(
      Duration timeLimit,
      GameFailures failures,
      Clock clock,
      Notifications notifications,
      Claims claims) {
    super(timeLimit, failures, clock);
    this.notifications = notifications;
    this.claims = claims;
    this.clock = clock;
  }

  static void countRollback(Event event, SpeculativeAttempt undone) {
    historyOf(event).losses.add(undone, takesPriority(event));
    startOver(event);
  }

  @Override
  protected @Nullable Pause beforeRetry(Event event) {
    if (!event.hasKeptResults()) {
      return null;
    }
    Losses losses = historyOf(event).losses;
    SpeculativeAttempt lost = losses.takeLatest();
    if (lost == null) {
      return null;
    }
    Pause claimed =
        losses.isStarving() ? claims.request(event, lost, losses.isSlow(), hardLimitNanos()) : null;
    return claimed == null && lost.wasBlocked() ? losses.backOff(clock.nanoTime()) : claimed;
  }

  @Override
  protected void run(Event event, Transaction txn) throws Exception {
    SpeculativeAttempt attempt = SpeculativeAttempt.of(txn);
    attempt.runsAs(txn);
    // Putting an earlier event back dooms this attempt, but only since the attempt began.
    if (event.queue().first() != event) {
      throw attempt.abort(SpeculativeAttempt.rollbackConflict());
    }
    if (event.hasKeptResults()) {
      prepare(event, txn, historyOf(event));
    }
    super.run(event, txn);
  }

  private void prepare(Event event, Transaction txn, History history) {
    SpeculativeAttempt attempt = SpeculativeAttempt.of(txn);
    claims.running(event, txn);
    // A failure from before a reload is the old build's, and the new one gets the event itself.
    if (history.failed != null
        && (history.failedOn != txn.serializer() || history.failed.restsOnRollback())) {
      startOver(event);
    }
    if (history.failed != null) {
      attempt.inherit(history.failed);
    }
    history.unreported.forEach(each -> notifications.reportOnRelease(txn, each.what, each.cause));
  }

  @Override
  protected @Nullable Pause afterFailure(Event event, Transaction txn, Throwable failure) {
    SpeculativeAttempt attempt = SpeculativeAttempt.of(txn);
    if (event.queue().first() != event) {
      return null;
    }
    boolean timedOut = failure instanceof TransactionTimeoutException;
    if (attempt.restsOnRollback() || attempt.wasBlocked()) {
      attempt.finish();
      historyOf(event).losses.add(attempt, takesPriority(event));
      // A slow event needs the longer time limit, whatever else became of its attempt.
      return timedOut ? super.afterFailure(event, txn, failure) : null;
    }
    if (!timedOut && !(failure instanceof Conflict)) {
      claims.end(event); // It may be waiting for another node to change what it reads.
    }
    // An attempt that clears up has no next step to fall back on, so it must not meet the same
    // stale data for ever.
    if ((isRetryable(failure) || historyOf(event).failed != null)
        && !(failure instanceof Conflict
            || failure instanceof StoreUnavailableException
            || timedOut)) {
      attempt.distrustReads();
    }
    Pause pause = super.afterFailure(event, txn, failure);
    int failures = historyOf(event).unreported.size();
    // A stale version that this node wrote stays cached until the store has answered the open
    // batch.
    return pause == null && failures > 2 ? Pause.lasting(FIRST_PAUSE_NANOS << failures) : pause;
  }

  @Override
  protected boolean isGamesFault(Throwable retryable) {
    return super.isGamesFault(retryable) && !(retryable instanceof OtherBuildException);
  }

  @Override
  protected void failedForGood(Event event, Transaction txn, @Nullable Throwable fault) {
    History history = historyOf(event);
    history.failed = SpeculativeAttempt.of(txn);
    history.failedOn = txn.serializer();
    if (fault != null) {
      history.unreported.add(new Failure(txn.describe(), fault));
    }
  }

  @Override
  protected void failedToClearUp(Event event, String what, Throwable failure) {
    List<Failure> unreported = historyOf(event).unreported;
    if (unreported.size() < MAX_UNREPORTED) {
      unreported.add(new Failure(what, failure));
    } else {
      super.failedToClearUp(event, what, failure);
    }
  }

  private static void startOver(Event event) {
    History history = historyOf(event);
    history.failed = null;
    history.failedOn = null;
    history.unreported.clear();
    forgetFailure(event);
  }

  private static History historyOf(Event event) {
    return (History) event.keptResults().computeIfAbsent(History.class, first -> new History());
  }
}
