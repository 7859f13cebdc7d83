package io.sgs.engine.service;

import io.sgs.auth.Identity;
import io.sgs.kernel.KernelRunnable;
import io.sgs.kernel.RecurringTaskHandle;
import io.sgs.kernel.TaskQueue;
import java.util.function.BooleanSupplier;

/** When tasks run. The two subclasses say how. */
abstract class KernelScheduler {
  interface Runner {
    /** Runs a task if it is still {@code wanted} by then. Either way {@code done} follows, once. */
    void run(KernelTask task, BooleanSupplier wanted, Runnable done);
  }

  private final KernelTasks tasks;

  KernelScheduler(KernelTasks tasks) {
    this.tasks = tasks;
  }

  /** Returns a runner that takes its tasks one by one, in order. */
  abstract Runner newSequence();

  public void scheduleTask(KernelRunnable task, Identity owner) {
    scheduleTask(task, owner, 0);
  }

  public void scheduleTask(KernelRunnable task, Identity owner, long startTime) {
    var checked = KernelTask.of(task, owner);
    tasks.checkRoom();
    accept(checked, tasks.dueNanos(startTime));
  }

  public RecurringTaskHandle scheduleRecurringTask(
      KernelRunnable task, Identity owner, long startTime, long period) {
    return new RecurringTask(
        tasks,
        newSequence(),
        KernelTask.of(task, owner),
        startTime,
        KernelTasks.toNanos("period", period));
  }

  public TaskQueue createTaskQueue() {
    Runner sequence = newSequence();
    return (task, owner) -> {
      var checked = KernelTask.of(task, owner);
      tasks.checkRoom();
      tasks.accepted();
      run(sequence, checked);
    };
  }

  /** Takes a task whatever the limit, and neither blocks nor throws. */
  void accept(KernelTask task, long dueNanos) {
    tasks.accepted();
    if (dueNanos - tasks.nowNanos() <= 0) {
      run(newSequence(), task);
    } else {
      tasks.at(dueNanos, () -> run(newSequence(), task));
    }
  }

  private void run(Runner runner, KernelTask task) {
    if (tasks.isStopped()) {
      tasks.ended();
    } else {
      runner.run(task, () -> !tasks.isStopped(), tasks::ended);
    }
  }
}
