package io.sgs.kernel;

import io.sgs.auth.Identity;

/** Runs each task as one transaction, with the retries and the time limit of any other. */
public interface TransactionScheduler {
  void scheduleTask(KernelRunnable task, Identity owner);

  void scheduleTask(KernelRunnable task, Identity owner, long startTime);

  RecurringTaskHandle scheduleRecurringTask(
      KernelRunnable task, Identity owner, long startTime, long period);

  TaskQueue createTaskQueue();

  /**
   * Waits until the task's commit is durable, or throws its final failure. Inside a transaction, it
   * just runs the task as part of that one.
   */
  void runTask(KernelRunnable task, Identity owner) throws Exception;
}
