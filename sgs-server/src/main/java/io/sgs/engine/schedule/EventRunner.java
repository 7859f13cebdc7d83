package io.sgs.engine.schedule;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.runtime.WorkerStatus;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.World;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes one attempt at an event. */
public final class EventRunner {
  private final World world;
  private final CommitLog log;
  private final RetryPolicy policy;
  Observer observer = Observer.NONE; // set before the workers start

  public EventRunner(World world, CommitLog log, RetryPolicy policy) {
    this.world = world;
    this.log = log;
    this.policy = policy;
  }

  /**
   * Returns null if the strand can go on at once, whether with this event again or with the next.
   */
  @Nullable Pause attempt(Strand strand, Event event, WorkerStatus status, ReadyQueue ready) {
    Retries retries = event.retries;
    long limitNanos = policy.limitNanos(event);
    Transaction txn;
    Throwable failure;
    try (Attempt attempt =
        retries == null || retries.footprint == null
            ? log.begin()
            : log.beginWithPriority(retries.footprint, limitNanos)) {
      // From here on, putting an earlier event back dooms this attempt. Before, it could not.
      attempt.follow(strand.lastSequence());
      if (strand.first() != event) {
        return null;
      }
      txn = Transaction.begin(world, attempt, event, limitNanos);
      policy.askForPriorityIfStarved(event, txn);
      status.show(new Running(txn, log));
      try {
        run(event, retries, txn);
        txn.prepare();
        observer.committing(txn);
        log.commit(attempt, ready.hooksFor(event, attempt.heapBytes()));
        observer.committed(txn, event.kind());
        return null;
      } catch (Throwable thrown) {
        // Game code may have swallowed or wrapped the abort, so the recorded cause decides.
        failure = Objects.requireNonNullElse(attempt.abortCause(), attempt.abort(thrown));
        if (thrown instanceof OutOfMemoryError exhausted) {
          throw exhausted;
        }
        if (failure instanceof EngineFailure fatal) {
          throw fatal;
        }
      } finally {
        status.show(null);
        txn.end();
        Thread.interrupted(); // A flag that game code left must not fail the next player's sleep or
        // I/O.
      }
    }
    observer.aborted(txn, failure);
    return policy.afterFailure(event, txn, failure);
  }

  private void run(Event event, @Nullable Retries retries, Transaction txn) throws Exception {
    if (retries != null) {
      retries.forgetFailureIfUndone();
    }
    if (retries == null || retries.failure == null) {
      event.run(txn);
      return;
    }
    txn.attempt().succeed(requireNonNull(retries.failedAttempt));
    policy.reportOnceConfirmed(event, txn, retries.failure);
    if (retries.clearingUpFailed) {
      event.abandon(txn);
    } else {
      event.giveUp(txn, retries.failure);
    }
  }

  private static final class Running implements WorkerStatus.Activity {
    private final Transaction txn;
    private final CommitLog log;

    Running(Transaction txn, CommitLog log) {
      this.txn = txn;
      this.log = log;
    }

    @Override
    public long startedNanos() {
      return txn.startedNanos();
    }

    @Override
    public long limitNanos() {
      return txn.limitNanos();
    }

    @Override
    public void expire() {
      txn.expire();
      log.endClaim(txn.attempt());
    }

    @Override
    public String describe() {
      return txn.describe();
    }
  }
}
