package io.sgs.engine.session;

import io.sgs.auth.Identity;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps each player to one session. A newcomer that may follow an earlier session waits until that
 * one's {@code disconnected} is durable, so the game never sees the two overlap.
 */
final class Roster {
  static final String DUPLICATE = "That player is logged in already.";

  final boolean newcomerReplaces;

  // Guarded by this.
  private final Map<Identity, Session> current = new HashMap<>();
  private final Map<Session, Session> successors = new HashMap<>();

  Roster(boolean newcomerReplaces) {
    this.newcomerReplaces = newcomerReplaces;
  }

  /** Returns whether the newcomer is to log in now. If not, it has been refused or is waiting. */
  synchronized boolean admit(Session newcomer) {
    Session earlier = current.putIfAbsent(newcomer.identity(), newcomer);
    if (earlier == null) {
      return true;
    }
    Session waiting = successors.get(earlier);
    if (!newcomerReplaces && !(earlier.givesWay() && (waiting == null || waiting.isEnding()))) {
      newcomer.refuse(DUPLICATE);
      return false;
    }
    if (waiting != null) {
      waiting.refuse(DUPLICATE);
    }
    successors.put(earlier, newcomer);
    earlier.end(false);
    return false;
  }

  /** Notes a session left over from the last boot, or come from another node. */
  synchronized void addLeftover(Session leftover) {
    current.putIfAbsent(leftover.identity(), leftover);
  }

  synchronized void leave(Session session) {
    Session next = successors.remove(session);
    if (current.remove(session.identity(), session) && next != null) {
      current.put(next.identity(), next);
      next.add(new Login(next));
    }
  }
}
