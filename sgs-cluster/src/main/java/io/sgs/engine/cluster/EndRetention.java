package io.sgs.engine.cluster;

import io.sgs.engine.commit.EventKind;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.SessionEvent;
import io.sgs.engine.txn.Transaction;

/** Lets go of the logs of the nodes that a session came from, once its client has all of them. */
final class EndRetention extends SessionEvent {
  EndRetention(Session session) {
    super(session);
  }

  @Override
  protected void run(Transaction txn) {
    if (session.isOwned(txn)) {
      LogRetention.delete(txn.attempt(), session.id());
    }
  }

  @Override
  public EventKind kind() {
    return EventKind.SESSION;
  }

  @Override
  protected String callback() {
    return "Settling in";
  }
}
