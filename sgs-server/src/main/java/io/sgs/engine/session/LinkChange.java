package io.sgs.engine.session;

import io.sgs.app.ClientSessionListener;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Transaction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Updates a session's {@link ResumeRecord}, and tells its listener if the link went or came. */
final class LinkChange extends SessionEvent {
  private final String callback;
  private final UnaryOperator<ResumeRecord> change;
  private final @Nullable Effect effect;

  /** {@code effect} runs before those of the listener's call. */
  LinkChange(
      Session session,
      String callback,
      UnaryOperator<ResumeRecord> change,
      @Nullable Effect effect) {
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
    if (effect != null) {
      txn.attempt().add(effect);
    }
    ResumeRecord before = session.isOwned(txn) ? ResumeRecord.read(txn, session.id()) : null;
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
  public EventKind kind() {
    return EventKind.SESSION;
  }

  @Override
  protected String callback() {
    return callback;
  }
}
