package io.sgs.engine.resume;

import io.sgs.app.ClientSessionListener;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.SessionEvent;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Transaction;
import java.util.function.UnaryOperator;

/** Updates a session's {@link ResumeRecord}, and tells its listener if the link went or came. */
final class LinkChange extends SessionEvent {
  private final String callback;
  private final UnaryOperator<ResumeRecord> change;
  private final Runnable effect;

  /** {@code effect} runs before those of the listener's call. */
  LinkChange(
      Session session, String callback, UnaryOperator<ResumeRecord> change, Runnable effect) {
    super(session);
    this.callback = callback;
    this.change = change;
    this.effect = effect;
  }

  @Override
  protected void run(Transaction txn) {
    update(txn, true);
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    update(txn, false);
  }

  private void update(Transaction txn, boolean tellListener) {
    txn.attempt().onRelease(effect, 0);
    ResumeRecord before = session.isAtHome(txn) ? ResumeRecord.read(txn, session.id()) : null;
    if (before == null) {
      return;
    }
    ResumeRecord after = change.apply(before);
    after.write(txn, session.id());
    ClientSessionListener listener =
        tellListener && after.isDropped() != before.isDropped()
            ? Listeners.find(txn, session.listener(), ClientSessionListener.class)
            : null;
    if (listener != null && after.isDropped()) {
      listener.dropped();
    } else if (listener != null) {
      listener.resumed();
    }
  }

  @Override
  protected Kind kind() {
    return Kind.ARRIVAL_OR_DEPARTURE;
  }

  @Override
  protected String callback() {
    return callback;
  }
}
