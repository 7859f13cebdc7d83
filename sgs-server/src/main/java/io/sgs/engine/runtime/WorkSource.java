package io.sgs.engine.runtime;

/** What workers take game code from. Called by many threads at once. */
public interface WorkSource {
  /**
   * Runs one slice of work, showing each attempt in {@code status}, and returns false if there was
   * none.
   */
  boolean runSlice(WorkerStatus status);

  /** What its threads are called. */
  default String name() {
    return "worker";
  }

  /** How many slices could start now. */
  int ready();

  /** Whether to add a worker to those that are awake, which have this much work waiting. */
  boolean needsAnotherWorker(int awake, long waitingNanos);
}
