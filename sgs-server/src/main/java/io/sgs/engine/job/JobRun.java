package io.sgs.engine.job;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.app.ExceptionRetryStatus;
import io.sgs.app.Job;
import io.sgs.app.ObjectIOException;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a job: a transaction reads it, the pool calls it, and a second transaction records
 * the outcome.
 *
 * <p>Only the second writes. It deletes the index entry together with the callback's changes, or
 * replaces it with the next attempt's, and does nothing if the entry is gone. So a crash at any
 * point before it leaves the job as it was, and a callback commits at most once.
 *
 * <p>The run has a place among the running until its outcome is durable. A call that outstays its
 * limit, or a transaction that keeps failing, counts as stuck instead, so that others can go on.
 *
 * <p>A call that a reload overtakes ends on its own build. Its callback is a transaction like any
 * other, so that runs on the new build, and is given a {@link ResultCopier copy} of the outcome.
 */
final class JobRun {
  private final DurableJobs jobs;
  private final JobThreads threads;
  private final JobEntry entry;
  private volatile String name = "A job";

  @GuardedBy("this")
  private @Nullable Thread caller; // It is set during the call.

  @GuardedBy("this")
  private boolean timedOut;

  @GuardedBy("this")
  private boolean stalled;

  JobRun(DurableJobs jobs, JobThreads threads, JobEntry entry) {
    this.jobs = jobs;
    this.threads = threads;
    this.entry = entry;
  }

  void start() {
    jobs.scheduler.submit(new Read());
  }

  private void timeOut(JobPlan plan, Serializer build) {
    var timeout =
        new TimeoutException(
            "The job passed its time limit of %d ms.".formatted(plan.timeLimit().toMillis()));
    synchronized (this) {
      if (caller == null || jobs.platform.isDebugged()) {
        return;
      }
      timedOut = true;
      timeout.setStackTrace(caller.getStackTrace());
      addStuck();
      caller.interrupt();
    }
    jobs.scheduler.submit(new Failure(plan, build, timeout));
  }

  private void addStuck() {
    if (jobs.queues.addStuck(entry.key(), 1)) {
      jobs.log.warn(
          "{} is stuck, like so many others that its queue pauses until one ends. Give their calls time-outs of their own, or raise sgs.job.stuck.max.",
          describe());
    }
  }

  private synchronized void stall() {
    if (!stalled) {
      stalled = true;
      addStuck();
      jobs.queues.leave(entry.key());
      jobs.wake();
    }
  }

  private synchronized void end() {
    if (stalled) {
      jobs.queues.addStuck(entry.key(), -1);
    } else {
      jobs.queues.leave(entry.key());
    }
    jobs.queues.forget(entry.key());
    jobs.wake();
  }

  private String describe() {
    return "%s (key %s, of '%s')".formatted(name, entry.idempotencyKey(), entry.owner().name());
  }

  /** The call itself, on a thread of the pool. */
  private final class OutsideCall {
    private final JobPlan plan;
    private final Serializer build;
    private @Nullable Outcome outcome; // It stays null if the call returned too late.

    OutsideCall(JobPlan plan, Serializer build) {
      this.plan = plan;
      this.build = build;
    }

    void run() {
      synchronized (JobRun.this) {
        caller = Thread.currentThread();
      }
      // A debugger may come after the call has begun, or leave while it is at a breakpoint.
      long limitNanos = jobs.platform.isDebugged() ? Long.MAX_VALUE : plan.timeLimit().toNanos();
      Alarms.Alarm limit = jobs.alarms.after(limitNanos, () -> timeOut(plan, build));
      Outcome reached = call();
      jobs.alarms.cancel(limit);
      synchronized (JobRun.this) {
        caller = null;
        Thread.interrupted(); // The next job on this thread must not get this one's interrupt.
        outcome = timedOut ? null : reached;
      }
    }

    private Outcome call() {
      try {
        return new Success(
            build,
            jobs.platform.callWith(
                build.classLoader(), () -> plan.job().run(entry.idempotencyKey())));
      } catch (OutOfMemoryError exhausted) {
        throw exhausted;
      } catch (Throwable failure) {
        return new Failure(plan, build, failure);
      }
    }

    void report() {
      if (outcome != null) {
        jobs.scheduler.submit(outcome);
      } else {
        jobs.queues.addStuck(entry.key(), -1);
        jobs.wake();
      }
    }
  }

  private abstract class Step extends Event {
    private final Owner owner = entry.owner();

    /** The index may have been scanned just before an earlier run's outcome was written. */
    boolean isCurrent(Transaction txn) {
      return txn.attempt().read(entry.key()) != null;
    }

    @SuppressWarnings("unchecked") // A job is given back only what its own run returned.
    Job<@Nullable Object> job(Transaction txn) {
      var job = (Job<@Nullable Object>) txn.objects().get(entry.boxId());
      txn.runs(job);
      return job;
    }

    @Override
    protected boolean keepsTrying(int failures) {
      stall();
      return true;
    }

    @Override
    public EventKind kind() {
      return EventKind.TASK;
    }

    @Override
    public Owner owner() {
      return owner;
    }
  }

  private record Start(JobThreads threads, OutsideCall call) implements Effect {
    @Override
    public void apply() {
      threads.run(call::run, call::report);
    }
  }

  private record End(JobRun run) implements Effect {
    @Override
    public void apply() {
      run.end();
    }
  }

  /**
   * If this fails, as when the job's class is missing, the job stays in the store for the next
   * boot.
   */
  private final class Read extends Step {
    @Override
    protected void run(Transaction txn) {
      if (!isCurrent(txn)) {
        txn.attempt().add(new End(JobRun.this));
        return;
      }
      Job<?> job = job(txn);
      name = "Job " + job.getClass().getName();
      var call = new OutsideCall(JobPlan.of(job, entry.failures()), txn.serializer());
      txn.attempt().add(new Start(threads, call));
    }

    @Override
    protected void giveUp(Transaction txn, Throwable failure) {
      txn.attempt().add(new End(JobRun.this));
    }

    @Override
    public String describe() {
      return JobRun.this.describe() + " waits for the next boot, because reading it";
    }
  }

  private abstract class Outcome extends Step {
    private final Serializer build;

    Outcome(Serializer build) {
      this.build = build;
    }

    /** Returns what the call gave, in the classes of the transaction's build. */
    @Nullable Object received(Transaction txn, @Nullable Object value) {
      return txn.serializer() == build ? value : new ResultCopier(build, txn).copy(value);
    }

    abstract void record(Transaction txn);

    @Override
    protected void run(Transaction txn) {
      if (isCurrent(txn)) {
        txn.attempt().write(entry.key(), null);
        record(txn);
      }
    }

    /** Returns the job for its callback, and deletes it. */
    Job<@Nullable Object> finish(Transaction txn) {
      Job<@Nullable Object> job = job(txn);
      txn.objects().delete(entry.boxId());
      return job;
    }

    @Override
    protected void giveUp(Transaction txn, Throwable failure) {
      if (isCurrent(txn)) {
        txn.attempt().write(entry.key(), null);
        if (txn.serializer() != build
            && (failure instanceof ClassCastException || failure instanceof ObjectIOException)) {
          // The outcome could not be copied, and the game must not lose its callback to that.
          jobs.retry(txn, entry, Duration.ZERO);
        } else {
          txn.objects().delete(entry.boxId());
        }
      }
    }

    @Override
    public void released() {
      end();
    }

    @Override
    public String describe() {
      return "The callback of: " + JobRun.this.describe();
    }
  }

  private final class Success extends Outcome {
    private final @Nullable Object result;

    Success(Serializer build, @Nullable Object result) {
      super(build);
      this.result = result;
    }

    @Override
    @SuppressWarnings("NullAway") // It is null only for a job whose run returns null.
    void record(Transaction txn) {
      finish(txn).succeeded(received(txn, result));
    }
  }

  private final class Failure extends Outcome {
    private final JobPlan plan;
    private final Throwable cause;

    Failure(JobPlan plan, Serializer build, Throwable cause) {
      super(build);
      this.plan = plan;
      this.cause = cause;
    }

    @Override
    void record(Transaction txn) {
      if (plan.isLast()
          || (cause instanceof ExceptionRetryStatus && !RetryPolicy.isRetryable(cause))) {
        finish(txn).failed(received(txn, cause) instanceof Throwable copy ? copy : cause);
        return;
      }
      jobs.retry(txn, entry, plan.backoff());
      jobs.notifications.reportRetryOnRelease(txn, JobRun.this.describe(), cause);
      String why = describeCause();
      jobs.notifications.runOnRelease(
          txn,
          "Logging a job's failure",
          () ->
              jobs.log.warn(
                  "{} failed in attempt {}, and will be tried again: {}",
                  JobRun.this.describe(),
                  entry.failures() + 1,
                  why));
    }

    /** The cause is game code, and a failure here would end the job with no callback. */
    private String describeCause() {
      try {
        return cause.toString();
      } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError broken) {
        return cause.getClass().getName();
      }
    }
  }
}
