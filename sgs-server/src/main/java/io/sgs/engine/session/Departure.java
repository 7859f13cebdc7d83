package io.sgs.engine.session;

import io.sgs.app.ClientSessionListener;
import io.sgs.auth.Identity;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.SessionLink;

/** Takes a session out of its channels, calls {@code disconnected}, and deletes the session. */
final class Departure extends SessionEvent {
  private final boolean channelsAreLeft; // so a second failure is not theirs, and is the last
  private boolean inChannelListeners;
  private boolean callbackStillDue; // set as an effect

  Departure(Session session) {
    this(session, false);
  }

  private Departure(Session session, boolean channelsAreLeft) {
    super(session);
    this.channelsAreLeft = channelsAreLeft;
  }

  @Override
  protected void run(Transaction txn) {
    if (!session.isAtHome(txn)) {
      return;
    }
    SessionObject stored = SessionObject.connected(txn, session.id());
    inChannelListeners = stored != null && !channelsAreLeft;
    if (stored != null) {
      stored.end(true);
    }
    inChannelListeners = false;
    ClientSessionListener listener =
        Listeners.find(txn, session.listener(), ClientSessionListener.class);
    if (listener != null) {
      listener.disconnected(stored != null && session.isGraceful());
      txn.check();
    }
    delete(txn);
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    if (!session.isAtHome(txn)) {
      return;
    }
    SessionObject stored = SessionObject.connected(txn, session.id());
    if (stored != null && inChannelListeners) {
      // A channel's listener failed, which must not cost the session's listener its call.
      txn.part(SessionChannels.class).leaveAll(txn, stored, false);
      stored.endResumability();
      txn.attempt().onRelease(() -> callbackStillDue = true, 0);
      return;
    }
    if (stored != null) {
      stored.end(false);
    }
    delete(txn);
  }

  private void delete(Transaction txn) {
    txn.objects().delete(session.id());
    Listeners.drop(txn, session.listener());
    LoginRecord.delete(txn, session.id());
    SharedRoster roster = session.sessions().sharedRoster();
    if (roster != null) {
      roster.unlist(txn, session.identity().getName(), session.id());
    }
  }

  @Override
  public void released() {
    if (session.hasMoved()) {
      return;
    }
    if (callbackStillDue) {
      if (!session.sessions().isStopping()) {
        session.add(new Departure(session, true));
      }
      return;
    }
    Sessions sessions = session.sessions();
    session.departed();
    if (session.loggedInHere()) {
      sessions.notify(session.identity(), Identity::notifyLoggedOut);
    }
    sessions.roster().leave(session);
    if (session.isGraceful()) {
      session.post(new Outbound.Farewell(SessionLink::loggedOut));
    } else {
      // A link that is still open has been replaced by a newer login.
      session.dismiss("You logged in somewhere else.");
    }
  }

  @Override
  protected Kind kind() {
    return Kind.ARRIVAL_OR_DEPARTURE;
  }

  @Override
  protected String callback() {
    return "disconnected";
  }
}
