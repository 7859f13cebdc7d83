package io.sgs.engine.session;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.auth.Identity;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps each player to one session. A newcomer that may follow an earlier session waits until that
 * one's {@code disconnected} is durable, so the game never sees the two overlap.
 */
public final class Roster {
  public static final String DUPLICATE = "That player is logged in already.";

  private final boolean newcomerReplaces;

  @GuardedBy("this")
  private final Map<Identity, Session> current = new HashMap<>();

  @GuardedBy("this")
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

  /** Notes a session that this process did not log in. */
  synchronized void addAdopted(Session adopted) {
    current.putIfAbsent(adopted.identity(), adopted);
  }

  synchronized void leave(Session session) {
    Session next = successors.remove(session);
    if (current.remove(session.identity(), session) && next != null) {
      current.put(next.identity(), next);
      next.queueLogin();
    }
  }
}
