package io.sgs.kernel;

/** A service's task. It is not stored, so every attempt runs the same object. */
public interface KernelRunnable {
  /** Names the task in logs. */
  String getBaseTaskType();

  /**
   * Does the work. In a transaction it may be called again, so it should keep no progress in
   * fields.
   */
  void run() throws Exception;
}
