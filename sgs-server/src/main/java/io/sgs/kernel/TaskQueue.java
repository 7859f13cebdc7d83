package io.sgs.kernel;

import io.sgs.auth.Identity;

/** Runs tasks one by one, in the order added. One that fails does not hold up the next. */
public interface TaskQueue {
  /** Runs a task for this owner, once those added before it have ended. */
  void addTask(KernelRunnable task, Identity owner);
}
