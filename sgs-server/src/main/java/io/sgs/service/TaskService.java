package io.sgs.service;

import io.sgs.app.TaskManager;
import io.sgs.kernel.KernelRunnable;

/** The task manager, with tasks that are not stored. */
public interface TaskService extends TaskManager, Service {
  /**
   * Runs a task for the current owner once the current transaction is durable. A restart loses it.
   *
   * @throws io.sgs.app.TaskRejectedException past {@code sgs.service.queue.max}
   */
  void scheduleNonDurableTask(KernelRunnable task, boolean transactional);

  /** The same, but no sooner than {@code delay} milliseconds from this call. */
  void scheduleNonDurableTask(KernelRunnable task, long delay, boolean transactional);
}
