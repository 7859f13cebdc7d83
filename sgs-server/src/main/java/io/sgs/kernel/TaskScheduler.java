package io.sgs.kernel;

import io.sgs.auth.Identity;

/** Runs tasks outside transactions, where they may block. A failure is logged, and not retried. */
public interface TaskScheduler {
  void scheduleTask(KernelRunnable task, Identity owner);

  void scheduleTask(KernelRunnable task, Identity owner, long startTime);

  RecurringTaskHandle scheduleRecurringTask(
      KernelRunnable task, Identity owner, long startTime, long period);

  TaskQueue createTaskQueue();
}
