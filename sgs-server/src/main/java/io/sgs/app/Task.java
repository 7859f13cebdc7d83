package io.sgs.app;

/**
 * Work to run later, in a transaction of its own. It must be {@code Serializable}. A plain task is
 * copied at commit and deleted after its run; a {@link ManagedObject} is referenced and stays.
 */
public interface Task {
  /**
   * May be attempted several times, of which at most one commits. An exception rolls the attempt
   * back, and discards this run unless it is an {@link ExceptionRetryStatus} that asks for another.
   */
  void run() throws Exception;
}
