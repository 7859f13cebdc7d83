package io.sgs.app;

/**
 * Work to run later, in a transaction of its own. It must be {@code Serializable}. A plain task is
 * copied at commit and deleted after its run; a {@link ManagedObject} is referenced and stays.
 */
public interface Task {
  void run() throws Exception;
}
