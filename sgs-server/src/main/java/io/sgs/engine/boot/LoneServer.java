package io.sgs.engine.boot;

import io.sgs.engine.session.Checkpoint;
import io.sgs.engine.session.Gateway;
import io.sgs.engine.session.RecoveredSessions;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.protocol.SessionGateway;
import java.time.Duration;
import java.util.Optional;

/** A server that has its store to itself, so that all it finds there is its last boot's. */
final class LoneServer implements Role {
  private final Store store;
  private final Sessions sessions;
  private final RecoveredSessions recovered;
  private final Gateway gateway;

  LoneServer(Store store, Sessions sessions) {
    this.store = store;
    this.sessions = sessions;
    this.recovered = new RecoveredSessions(store, sessions);
    this.gateway = new Gateway(sessions);
  }

  @Override
  public Checkpoint recover() {
    return recovered.recover();
  }

  @Override
  public void takeOver(Steps steps) {
    for (var left = Optional.of(KeyRange.all(Space.LOGIN)); left.isPresent(); ) {
      KeyRange range = left.get();
      left = steps.run("Finding the last boot's sessions", txn -> recovered.adopt(txn, range));
    }
  }

  @Override
  public SessionGateway gateway() {
    return gateway;
  }

  @Override
  public long trim(long trimmed, long floor) {
    store.discard(
        new KeyRange(Key.of(Space.DELIVERY, trimmed + 1), Key.of(Space.DELIVERY, floor + 1)));
    return floor;
  }

  @Override
  public String drain(Duration time) {
    sessions.setDraining(true);
    return "Draining: logins are refused, and the server stops once it is empty, or in %s s."
        .formatted(time.toSeconds());
  }

  @Override
  public void reopen() {
    sessions.setDraining(false);
  }
}
