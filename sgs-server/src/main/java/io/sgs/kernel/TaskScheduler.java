package io.sgs.kernel;

import io.sgs.auth.Identity;

/** Runs tasks outside transactions, where they may block. A failure is logged, and not retried. */
public interface TaskScheduler {
  /** Runs a task for this owner as soon as it can. */
  void scheduleTask(KernelRunnable task, Identity owner);

  /** Runs a task no sooner than {@code startTime}. */
  void scheduleTask(KernelRunnable task, Identity owner, long startTime);

  /**
   * Prepares a task to run at {@code startTime + n * period} milliseconds, once its handle is
   * started.
   */
  RecurringTaskHandle scheduleRecurringTask(
      KernelRunnable task, Identity owner, long startTime, long period);

  /** Creates a queue whose tasks run on this scheduler. */
  TaskQueue createTaskQueue();
}
