package io.sgs.kernel;

import io.sgs.auth.Identity;

/** Runs each task as one transaction, with the retries and the time limit of any other. */
public interface TransactionScheduler {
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

  /**
   * Waits until the task's commit is durable, or throws its final failure. Inside a transaction, it
   * just runs the task as part of that one.
   */
  void runTask(KernelRunnable task, Identity owner) throws Exception;
}
