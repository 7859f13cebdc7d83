package io.sgs.engine.task;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedObject;
import io.sgs.app.MissedRuns;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.RunWithNewIdentity;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.serial.ObjectReference;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.io.Serializable;
import java.time.Instant;
import java.util.random.RandomGenerator;

/** The task manager. */
public class DurableTasks implements TaskManager {
  private final Timers timers;

  public DurableTasks(Timers timers) {
    this.timers = timers;
  }

  public static long applicationMillis(Transaction txn) {
    return timersOf(txn).applicationClock().millis();
  }

  private static Timers timersOf(Transaction txn) {
    return ((DurableTasks) txn.managers().getTaskManager()).timers;
  }

  @Override
  public void scheduleTask(Task task) {
    scheduleTask(task, 0);
  }

  @Override
  public void scheduleTask(Task task, long delay) {
    Transaction txn = Transaction.current();
    schedule(txn, task, Space.TIMER, dueAfter(txn, delay), Timer.ONCE, 0);
  }

  @Override
  public void scheduleTaskAt(Task task, Instant due) {
    Transaction txn = Transaction.current();
    long seconds = Math.max(0, Math.min(due.getEpochSecond(), Long.MAX_VALUE / 2000));
    long millisRoundedUp = seconds * 1000 + (due.getNano() + 999_999) / 1_000_000;
    schedule(txn, task, Space.WALL_TIMER, millisRoundedUp, Timer.ONCE, 0);
  }

  @Override
  public PeriodicTaskHandle schedulePeriodicTask(Task task, long delay, long period) {
    return schedulePeriodicTask(task, delay, period, MissedRuns.CATCH_UP);
  }

  @Override
  public PeriodicTaskHandle schedulePeriodicTask(
      Task task, long delay, long period, MissedRuns missedRuns) {
    Transaction txn = Transaction.current();
    byte repeat =
        requireNonNull(missedRuns, "missedRuns") == MissedRuns.SKIP
            ? Timer.SKIPPING
            : Timer.CATCHING_UP;
    Timer timer =
        schedule(
            txn, task, Space.TIMER, dueAfter(txn, delay), repeat, notNegative("period", period));
    return new TaskHandle(timer.boxId(), timer.dueMillis(), timer.periodMillis());
  }

  @Override
  public boolean shouldContinue() {
    Transaction txn = Transaction.current();
    return txn.hasTimeLeftOf(timersOf(txn).continueWindow().toNanos());
  }

  @Override
  public Instant now() {
    return Transaction.current().now();
  }

  @Override
  public RandomGenerator random() {
    return Transaction.current().random();
  }

  private static Timer schedule(
      Transaction txn, Task task, Space clock, long dueMillis, byte repeat, long periodMillis) {
    if (!(requireNonNull(task, "task") instanceof Serializable)) {
      throw new IllegalArgumentException(
          "The task %s cannot be stored. Make it implement Serializable."
              .formatted(task.getClass().getName()));
    }
    long boxId =
        txn.objects()
            .box(
                task instanceof ManagedObject
                    ? new ObjectReference<>(txn.objects().idOf(task), txn)
                    : task);
    Owner owner =
        task.getClass().isAnnotationPresent(RunWithNewIdentity.class)
            ? Owner.generated("task-" + boxId)
            : txn.origin().owner();
    Timer timer = Timer.create(txn, clock, dueMillis, boxId, repeat, periodMillis, owner);
    timersOf(txn).schedule(txn, timer);
    return timer;
  }

  private static long dueAfter(Transaction txn, long delay) {
    ApplicationClock clock = timersOf(txn).applicationClock();
    return notNegative("delay", delay) == 0
        ? clock.millis()
        : clock.millisRoundedUp() + Timer.clamp(delay);
  }

  private static long notNegative(String what, long millis) {
    if (millis < 0) {
      throw new IllegalArgumentException(
          "A task's %s cannot be negative, and this one is %d ms.".formatted(what, millis));
    }
    return millis;
  }
}
