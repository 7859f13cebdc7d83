package io.sgs.kernel;

/** Controls a task that runs at a fixed rate. Its runs never overlap. */
public interface RecurringTaskHandle {
  /**
   * Nothing runs until this is called.
   *
   * @throws IllegalStateException if it has been started or cancelled
   */
  void start();

  /** Stops all runs that have not begun. */
  void cancel();
}
