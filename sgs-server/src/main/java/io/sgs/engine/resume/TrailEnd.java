package io.sgs.engine.resume;

import io.sgs.engine.delivery.Trail;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.SessionEvent;
import io.sgs.engine.txn.Transaction;

/** Lets go of the logs of the nodes that a session came from, once its client has all of them. */
final class TrailEnd extends SessionEvent {
  TrailEnd(Session session) {
    super(session);
  }

  @Override
  protected void run(Transaction txn) {
    if (session.isAtHome(txn)) {
      Trail.delete(txn.attempt(), session.id());
    }
  }

  @Override
  protected Kind kind() {
    return Kind.ARRIVAL_OR_DEPARTURE;
  }

  @Override
  protected String callback() {
    return "Settling in";
  }
}
