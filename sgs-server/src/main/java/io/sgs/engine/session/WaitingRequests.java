package io.sgs.engine.session;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.HashSet;
import java.util.Set;

/**
 * Bounds the logins and requests to resume that wait for their transactions, as all of them do
 * while the store is away.
 *
 * <p>The limit on connections bounds those whose clients are still there. But a client that hangs
 * up frees its connection and leaves its request queued. So new requests are turned away while too
 * many such abandoned ones wait, and a crowd of patient clients never is.
 */
public final class WaitingRequests {
  public static final int MAX_ABANDONED = 4096;

  @GuardedBy("this")
  private final Set<Session> attended = new HashSet<>();

  @GuardedBy("this")
  private final Set<Session> abandoned = new HashSet<>();

  WaitingRequests() {}

  /** Returns false if there is no room. Otherwise its session must {@link #leave} in the end. */
  public synchronized boolean enter(Connection connection) {
    if (abandoned.size() >= MAX_ABANDONED) {
      return false;
    }
    (connection.isClosed() ? abandoned : attended).add(connection.session);
    return true;
  }

  /** Call this once the connection says that it is closed. */
  synchronized void hungUp(Session session) {
    if (attended.remove(session)) {
      abandoned.add(session);
    }
  }

  public synchronized void leave(Session session) {
    attended.remove(session);
    abandoned.remove(session);
  }
}
