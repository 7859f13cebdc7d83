package io.sgs.engine.session;

import io.sgs.engine.schedule.Event;
import io.sgs.engine.txn.Owner;

/** A callback on behalf of one player. */
public abstract class SessionEvent extends Event {
  protected final Session session;

  protected SessionEvent(Session session) {
    this.session = session;
  }

  protected abstract String callback();

  @Override
  public final Owner owner() {
    return Owner.of(session.identity());
  }

  @Override
  public final String describe() {
    return callback() + " for '" + session.identity().getName() + "'";
  }

  /**
   * Once the client is gone, an event that keeps failing would only keep its player from logging in
   * again.
   */
  @Override
  protected boolean keepsTrying(int failures) {
    return failures < 16 || !session.isEnding();
  }
}
