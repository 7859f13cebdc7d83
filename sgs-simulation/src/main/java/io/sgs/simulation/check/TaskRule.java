package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Each run of a task commits exactly once: not early, not after a cancel, and in the end. */
final class TaskRule implements Rule {
  private static final class Pending {
    final Op.Schedule schedule;
    int runs;

    Pending(Op.Schedule schedule) {
      this.schedule = schedule;
    }
  }

  private final FailureRule failures;
  private final Map<Long, Pending> pending = new TreeMap<>();

  /** An attempt may have read one of these just before its cancel. It can start, but not commit. */
  private final Set<Long> cancelledThisBoot = new HashSet<>();

  private int boots;

  TaskRule(FailureRule failures) {
    this.failures = failures;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Booting) {
      boots++;
      cancelledThisBoot.clear();
    } else if (entry instanceof Entry.Attempted attempted
        && attempted.attempt().cause() instanceof Cause.TaskRun run) {
      Breach.unless(
          pending.containsKey(run.task()) || cancelledThisBoot.contains(run.task()),
          "Task %d started, though it is not durably scheduled.",
          run.task());
    } else if (entry instanceof Entry.Settled) {
      pending.forEach(
          (task, left) ->
              Breach.unless(
                  failures.hasFailed(new Cause.TaskRun(task, left.runs)),
                  "Run %d of %s never committed.",
                  left.runs,
                  left.schedule));
    }
  }

  @Override
  public void begin(Attempt attempt) {
    if (!(attempt.cause() instanceof Cause.TaskRun run)) {
      return;
    }
    Pending task = pending.get(run.task());
    if (task == null || task.runs != run.run()) {
      throw new Breach("A task ran twice, or after it was cancelled.");
    }
    Op.Schedule schedule = task.schedule;
    long dueMillis = schedule.dueMillis() + task.runs++ * schedule.periodMillis();
    // Each boot resumes from a time that was rounded up.
    long nowMillis = schedule.byWallClock() ? attempt.latestWallMillis() : attempt.millis() + boots;
    Breach.unless(nowMillis >= dueMillis, "%s ran %d ms early.", schedule, dueMillis - nowMillis);
    if (schedule.periodMillis() == 0) {
      pending.remove(run.task());
    }
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.Schedule schedule) {
      pending.put(schedule.task(), new Pending(schedule));
    } else if (op instanceof Op.Cancel cancel) {
      cancelledThisBoot.add(cancel.task());
      Breach.unless(
          (pending.remove(cancel.task()) != null) == cancel.wasScheduled(),
          "Not serializable: %s.",
          cancel);
    }
  }
}
