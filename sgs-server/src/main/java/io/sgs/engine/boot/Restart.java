package io.sgs.engine.boot;

import io.sgs.engine.session.SessionChannels;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import java.util.Optional;

/** The takeover of a server that has the store to itself: all that is there is its last boot's. */
record Restart(Store store, Sessions sessions, SessionChannels channels) implements Takeover {
  @Override
  public void prepare() {
    sessions.recover(store, channels);
  }

  @Override
  public void begin(Steps steps) {
    for (var left = Optional.of(KeyRange.all(Space.LOGIN)); left.isPresent(); ) {
      KeyRange range = left.get();
      left =
          steps.run(
              "Finding the last boot's sessions",
              txn -> sessions.adoptLeftovers(txn, store, range));
    }
  }
}
