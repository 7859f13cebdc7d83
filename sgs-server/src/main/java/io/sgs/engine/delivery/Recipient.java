package io.sgs.engine.delivery;

import io.sgs.engine.outbox.Outbound;

/** A resumable session, as what is sent to it sees it. Only effects call it. */
public interface Recipient {
  /** Keeps {@code message} until the client acknowledges it. */
  void deliver(Logged message);

  /** Sends {@code message} if there is a link now, and otherwise forgets it. */
  void offer(Outbound message);

  /** Another node has taken the session. Its client is told nothing, as it has a link to that. */
  void movedAway();
}
