package io.sgs.engine.service;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.runtime.Alarms;
import io.sgs.kernel.RecurringTaskHandle;
import org.jspecify.annotations.Nullable;

/** Sets the alarm for each run when the one before has ended. It counts as one task throughout. */
final class RecurringTask implements RecurringTaskHandle {
  private final KernelTasks tasks;
  private final KernelScheduler.Runner runner;
  private final KernelTask task;
  private final long startMillis;
  private final long periodNanos;

  @GuardedBy("this")
  private Alarms.@Nullable Alarm alarm; // It is null until the task is started.

  @GuardedBy("this")
  private long dueNanos;

  @GuardedBy("this")
  private boolean cancelled;

  RecurringTask(
      KernelTasks tasks,
      KernelScheduler.Runner runner,
      KernelTask task,
      long startMillis,
      long periodNanos) {
    this.tasks = tasks;
    this.runner = runner;
    this.task = task;
    this.startMillis = startMillis;
    this.periodNanos = periodNanos;
  }

  @Override
  public synchronized void start() {
    if (cancelled || alarm != null) {
      throw new IllegalStateException(
          "This recurring task has been %s already. Schedule a new one."
              .formatted(cancelled ? "cancelled" : "started"));
    }
    tasks.checkRoom();
    tasks.accepted();
    runAt(tasks.dueNanos(startMillis));
  }

  @Override
  public synchronized void cancel() {
    cancelled = true;
    if (alarm != null && tasks.cancel(alarm)) {
      tasks.ended();
    }
  }

  private synchronized boolean isWanted() {
    return !cancelled && !tasks.isStopped();
  }

  private synchronized void afterRun() {
    if (isWanted()) {
      runAt(dueNanos + periodNanos);
    } else {
      tasks.ended();
    }
  }

  @GuardedBy("this")
  private void runAt(long nanos) {
    dueNanos = nanos;
    alarm = tasks.at(nanos, () -> runner.run(task, this::isWanted, this::afterRun));
  }
}
