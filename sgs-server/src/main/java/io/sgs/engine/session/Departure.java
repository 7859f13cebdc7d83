package io.sgs.engine.session;

import io.sgs.app.ClientSessionListener;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Transaction;

/** Takes a session out of its channels, calls {@code disconnected}, and deletes the session. */
final class Departure extends SessionEvent {
  private record CallbackStillDue(Departure of) implements Effect {
    @Override
    public void apply() {
      of.callbackStillDue = true;
    }
  }

  /** If it is set, a failure is not that of a channel's listener, and so is the last. */
  private final boolean channelsAreLeft;

  private boolean inChannelListeners;
  private boolean callbackStillDue;

  Departure(Session session) {
    this(session, false);
  }

  private Departure(Session session, boolean channelsAreLeft) {
    super(session);
    this.channelsAreLeft = channelsAreLeft;
  }

  @Override
  protected void run(Transaction txn) {
    if (!session.isOwned(txn)) {
      return;
    }
    SessionObject stored = SessionObject.connected(txn, session.id());
    inChannelListeners = stored != null && !channelsAreLeft;
    if (stored != null) {
      stored.end(true);
    }
    inChannelListeners = false;
    txn.forgetCode();
    ClientSessionListener listener =
        Listeners.find(txn, session.listener(), ClientSessionListener.class);
    if (listener != null) {
      listener.disconnected(stored != null && session.hasLoggedOut());
      txn.check();
    }
    delete(txn);
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    if (!session.isOwned(txn)) {
      return;
    }
    SessionObject stored = SessionObject.connected(txn, session.id());
    if (stored != null && inChannelListeners) {
      // A channel's listener failed, which must not cost the session's listener its call.
      stored.leaveChannels(false);
      stored.endResumability();
      txn.attempt().add(new CallbackStillDue(this));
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
    session.sessions.ownership.departed(txn, session.identity().getName(), session.id());
  }

  @Override
  public void released() {
    if (session.hasEnded()) {
      return;
    }
    if (!callbackStillDue) {
      session.departed();
    } else if (!session.sessions.isStopping()) {
      session.add(new Departure(session, true));
    }
  }

  @Override
  public EventKind kind() {
    return EventKind.SESSION;
  }

  @Override
  protected String callback() {
    return "disconnected";
  }
}
