package io.sgs.kernel;

/** A service's task. It is not stored, so every attempt runs the same object. */
public interface KernelRunnable {
  /** Names the task in logs. */
  String getBaseTaskType();

  void run() throws Exception;
}
