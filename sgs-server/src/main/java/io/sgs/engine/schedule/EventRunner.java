package io.sgs.engine.schedule;

import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.commit.Admission;
import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.runtime.WorkSource;
import io.sgs.engine.runtime.WorkerStatus;
import io.sgs.engine.txn.Suspension;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.TransactionContext;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the workers run: the events of one serial queue at a time, for a short slice each. */
public final class EventRunner implements WorkSource {
  /** How many attempts have been aborted since the boot. A suspension does not count. */
  public record Aborts(long all, long timeouts) {}

  private static final long SLICE_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
  private static final int SLICE_EVENTS = 64;

  private final Scheduler scheduler;
  private final Admission admission;
  private final Supplier<TransactionContext> serving;
  private final Clock clock;
  private final CommitLog log;
  private final RetryPolicy policy;
  private final Observer observer;
  private final LongAdder aborts = new LongAdder();
  private final LongAdder timeouts = new LongAdder();

  public EventRunner(
      Scheduler scheduler,
      Admission admission,
      Supplier<TransactionContext> serving,
      CommitLog log,
      RetryPolicy policy,
      Observer observer) {
    this.scheduler = scheduler;
    this.admission = admission;
    this.serving = serving;
    this.clock = serving.get().clock();
    this.log = log;
    this.policy = policy;
    this.observer = observer;
  }

  public Aborts aborts() {
    return new Aborts(aborts.sum(), timeouts.sum());
  }

  @Override
  public int ready() {
    return scheduler.ready.size();
  }

  @Override
  public boolean needsAnotherWorker(int awake, long waitingNanos) {
    return admission.needsAnotherWorker(awake, waitingNanos);
  }

  @Override
  public boolean runSlice(WorkerStatus status) {
    SerialQueue queue = scheduler.ready.poll();
    if (queue == null) {
      return false;
    }
    serve(queue, status);
    scheduler.sliceEnded();
    return true;
  }

  private void serve(SerialQueue queue, WorkerStatus status) {
    long startNanos = clock.nanoTime();
    long nowNanos = startNanos;
    int attempts = 0;
    for (Event event = queue.firstOrLetGo(); event != null; event = queue.firstOrLetGo()) {
      if (attempts > 0) {
        nowNanos = clock.nanoTime();
        if (attempts == SLICE_EVENTS
            || nowNanos - startNanos > SLICE_NANOS
            || !scheduler.ready.admits(event.kind())) {
          scheduler.enqueue(queue);
          return;
        }
      }
      attempts++;
      Pause pause = attempt(event, status, nowNanos);
      if (pause != null) {
        pause.then(scheduler.alarms(), () -> scheduler.resume(queue));
        return;
      }
    }
  }

  /** Returns null if the queue can go on at once, with this event again or with the next. */
  private @Nullable Pause attempt(Event event, WorkerStatus status, long nowNanos) {
    Retries retries = event.retries;
    Pause first = retries == null ? null : policy.beforeRetry(event);
    if (first != null) {
      return scheduler.awaitedAtStop(first);
    }
    long limitNanos = policy.limitNanos(event);
    Transaction txn;
    Throwable failure;
    try (Attempt attempt =
        retries == null || retries.lostReads == null
            ? log.begin(event)
            : log.beginWithPriority(event, retries.lostReads, limitNanos)) {
      // The attempt is listed before this look, and a reload looks for attempts once it holds
      // events. So either the attempt stops here, or the reload waits for it.
      if (admission.holds(event.kind())) {
        return (alarms, resume) -> resume.run();
      }
      txn = Transaction.begin(event.context(serving.get()), attempt, event, nowNanos, limitNanos);
      if (retries != null) {
        txn.setRandomSeed(retries.randomSeed);
        retries.randomSeed = OptionalLong.empty();
      }
      status.show(new Running(txn, log));
      try {
        policy.run(event, txn);
        txn.prepare();
        event.prepared();
        observer.committing(txn);
        log.commit(attempt);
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
        // A flag that game code left set must not fail the next player's sleep or I/O.
        Thread.interrupted();
      }
    }
    if (failure instanceof Suspension suspension) {
      event.retries().randomSeed = txn.randomSeed();
      return scheduler.until(suspension, event.kind());
    }
    aborts.increment();
    if (failure instanceof TransactionTimeoutException) {
      timeouts.increment();
    }
    observer.aborted(txn, failure);
    return policy.afterFailure(event, txn, failure);
  }

  private record Running(Transaction txn, CommitLog log) implements WorkerStatus.Activity {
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
      log.endPriority(txn.attempt());
    }

    @Override
    public String describe() {
      return txn.describe();
    }
  }
}
