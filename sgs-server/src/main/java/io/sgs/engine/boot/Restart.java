package io.sgs.engine.boot;

import io.sgs.engine.resume.Leftovers;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import java.util.Optional;

/** The takeover of a server that has the store to itself: all that is there is its last boot's. */
record Restart(Leftovers leftovers) implements Takeover {
  @Override
  public void prepare() {
    leftovers.recover();
  }

  @Override
  public void begin(Steps steps) {
    for (var left = Optional.of(KeyRange.all(Space.LOGIN)); left.isPresent(); ) {
      KeyRange range = left.get();
      left = steps.run("Finding the last boot's sessions", txn -> leftovers.adopt(txn, range));
    }
  }
}
