package io.sgs.app;

/** Stops a periodic task. It is a plain serializable value, valid across restarts. */
public interface PeriodicTaskHandle {
  /**
   * Cancels the task when this transaction commits.
   *
   * @throws ObjectNotFoundException if it was cancelled before
   */
  void cancel();
}
