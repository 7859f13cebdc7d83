package io.sgs.engine.task;

import io.sgs.app.Task;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.serial.ObjectReference;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task. Its timer goes, or moves on, in the same transaction as the task's own
 * changes.
 */
final class TaskRun extends Event {
  private final Timers timers;
  private final Timer timer;
  private @Nullable Class<?> taskClass; // Only logs use it, so a stale read does no harm.

  TaskRun(Timers timers, Timer timer) {
    this.timers = timers;
    this.timer = timer;
  }

  @Override
  protected void run(Transaction txn) throws Exception {
    Object boxed = txn.objects().find(timer.boxId());
    Object task =
        boxed instanceof ObjectReference<?> managed ? txn.objects().find(managed.id()) : boxed;
    if (task != null) {
      taskClass = task.getClass();
      txn.runs(task);
      ((Task) task).run();
      txn.check();
    }
    finish(txn, task != null);
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    finish(txn, true);
  }

  private void finish(Transaction txn, boolean taskExists) {
    boolean again = taskExists && timer.repeats() && txn.objects().exists(timer.boxId());
    if (!again) {
      txn.objects().delete(timer.boxId());
    }
    timers.finish(txn, timer, again);
  }

  @Override
  protected boolean keepsTrying(int failures) {
    timers.stalled(timer);
    return true;
  }

  @Override
  public EventKind kind() {
    return EventKind.TASK;
  }

  @Override
  public Owner owner() {
    return timer.owner();
  }

  @Override
  public String describe() {
    Class<?> known = taskClass;
    return "Task %s of '%s'"
        .formatted(known == null ? "object " + timer.boxId() : known.getName(), owner().name());
  }
}
