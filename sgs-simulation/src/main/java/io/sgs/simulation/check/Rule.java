package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;

/** One promise, with the part of the model that it needs. It objects with a {@link Breach}. */
interface Rule {
  /** Any entry other than a commit. */
  default void see(Entry entry) {}

  /** An attempt has committed. Its operations follow. */
  default void begin(Attempt attempt) {}

  default void replay(Attempt attempt, Op op) {}

  /** The attempt's operations are over. */
  default void end(Attempt attempt) {}
}
