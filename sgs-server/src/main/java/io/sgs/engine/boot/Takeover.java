package io.sgs.engine.boot;

import io.sgs.engine.schedule.Call;

/** How an engine comes by what earlier ones have left in the store. */
interface Takeover {
  /** Runs a transaction of the boot, and waits for it. */
  interface Steps {
    <T> T run(String what, Call.Body<T> body);
  }

  /** Called before the first transaction. */
  default void prepare() {}

  /** Called once the game has started. */
  void begin(Steps steps);

  /** Whether the sessions that were left are this engine's by now. */
  default boolean isComplete() {
    return true;
  }

  default void stop() {}
}
