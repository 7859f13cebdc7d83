package io.sgs.engine.schedule;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.ThrottledLog;

/** Hears of each callback or task that fails for good. */
public interface GameFailures {
  void failed(String what, Throwable failure);

  /** Hears of a job's attempt that is not its last. The engine logs a line for that itself. */
  default void willRetry(String what, Throwable failure) {}

  static GameFailures logged(Clock clock) {
    var log = new ThrottledLog(GameFailures.class, clock);
    return (what, failure) -> log.warn("{} failed.", what, failure);
  }
}
