package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.schedule.Strand;
import io.sgs.engine.txn.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * A session's part in memory: its connection, and the strand that orders its events.
 *
 * <p>Its events are a {@link Login} and, if that is accepted, its {@link Message}s and one {@link
 * Departure}. An end that comes before the acceptance waits for it. Locks are taken in the order
 * roster, session, and then strand or lane.
 */
class Session {
  private final Sessions sessions;
  private final Strand strand;

  // Each set once, before the events that use it are added.
  private @Nullable Identity identity;
  private long id;
  private long listener;
  private int stay; // see Home

  // Guarded by this.
  private boolean accepted;
  private boolean graceful;
  private int inboxBytes;
  private boolean paused;

  // Written under this. A session left over from the last boot has no connection.
  private volatile @Nullable Connection connection;
  private volatile boolean ending;

  private boolean moved; // effects only
  @Nullable Session successor; // guarded by the roster

  Session(Sessions sessions, Strand strand) {
    this.sessions = sessions;
    this.strand = strand;
  }

  /** Returns whether the inbox is full. Once it drops a connection's message, it drops the rest. */
  final boolean receive(Connection from, Message message) {
    if (ending || sessions.isStopping()) {
      return false;
    }
    if (!sessions.inboxLimits().canTake(message.inboxBytes())) {
      overloadedBy(from);
      return false;
    }
    boolean pause;
    boolean wake;
    synchronized (this) {
      if (from != connection) {
        return false;
      }
      inboxBytes += message.inboxBytes();
      pause = sessions.inboxLimits().add(message.inboxBytes(), inboxBytes);
      paused |= pause;
      wake = strand.addWithoutWaking(message);
    }
    if (wake) {
      from.lane().wakeWorkersSoon();
    }
    return pause;
  }

  void overloadedBy(Connection from) {
    forceOff("The server is overloaded.");
  }

  /** A message's transaction is durable, so its input can no longer be needed. */
  final void handled(int messageBytes) {
    synchronized (this) {
      inboxBytes -= messageBytes;
      if (!sessions.inboxLimits().remove(messageBytes, inboxBytes) || !paused) {
        return;
      }
      paused = false;
    }
    Connection current = connection;
    if (current != null) {
      current.resumeReadingSoon();
    }
  }

  final synchronized boolean isPaused() {
    return paused;
  }

  void lost(Connection closed) {
    end(false);
  }

  final void authenticatedAs(Identity player) {
    identity = player;
  }

  final void add(SessionEvent event) {
    strand.add(event);
  }

  /** Stores whatever the session needs beyond its object and its login record. */
  void store(Transaction txn, long storedId) {}

  /** Returns null if the session has ended, or has moved to another node. */
  final @Nullable SessionObject storedIn(Transaction txn) {
    SessionObject stored = SessionObject.connected(txn, id);
    return stored != null && stored.stay() == stay ? stored : null;
  }

  /** Whether its remaining events are this node's to run. The game may have ended it. */
  final boolean isAtHome(Transaction txn) {
    if (sessions.sharedRoster() == null) {
      return true;
    }
    LoginRecord login = LoginRecord.read(txn, id);
    return login != null && login.home().stay() == stay;
  }

  /** Called as an effect, once the session is stored. */
  final void storedAs(long storedId, long listenerHandle, int storedStay) {
    stay = storedStay;
    id = storedId;
    listener = listenerHandle;
    sessions.live().add(this);
  }

  /** Lets a stored session go on. */
  final void begin() {
    welcome();
    synchronized (this) {
      accepted = true;
      if (!ending) {
        return;
      }
    }
    depart();
  }

  void welcome() {
    Connection current = connection;
    if (current != null) {
      current.post(
          link -> {
            current.open();
            link.loginAccepted();
          });
    }
  }

  final void refuse(String reason) {
    post(new Outbound.Farewell(link -> link.loginRefused(reason)));
  }

  /** It is ending before the client hears so, or a quick new login would pass for a duplicate. */
  final void forceOff(@Nullable String reason) {
    boolean departs = beginToEnd(false);
    dismiss(reason);
    if (departs) {
      depart();
    }
  }

  final void dismiss(@Nullable String reason) {
    Connection current = connection;
    if (current != null) {
      current.dismiss(reason);
    }
  }

  final void end(boolean loggedOut) {
    if (beginToEnd(loggedOut)) {
      depart();
    }
  }

  /** Returns whether the caller must add the departure. The first cause of an end counts. */
  private synchronized boolean beginToEnd(boolean loggedOut) {
    if (ending) {
      return false;
    }
    ending = true;
    graceful = loggedOut;
    return accepted;
  }

  final void depart() {
    if (!sessions.isStopping()) {
      add(new Departure(this));
    }
  }

  /** Called as an effect. Its client is told nothing, as it has a link to the new home. */
  final void movedAway() {
    moved = true;
    departed();
    beginToEnd(false);
    sessions.roster().leave(this);
    if (connection instanceof ResumableConnection stale) {
      stale.cut();
    }
  }

  /** Only effects may ask. */
  final boolean hasMoved() {
    return moved;
  }

  /** Called as an effect, once the session is no longer stored here. */
  void departed() {
    sessions.live().remove(this);
  }

  /** Whether it is as good as gone, so that its player may log in again. */
  boolean givesWay() {
    return ending;
  }

  /** Whether its player logged in during this boot. */
  boolean loggedInHere() {
    return connection != null;
  }

  /** Sends {@code message} if there is a link now, and otherwise forgets it. */
  public void offer(Outbound message) {
    post(message);
  }

  final void post(Outbound message) {
    Connection current = connection;
    if (current != null) {
      current.post(message);
    }
  }

  final synchronized void setConnection(@Nullable Connection current) {
    connection = current;
  }

  final @Nullable Connection connection() {
    return connection;
  }

  final Sessions sessions() {
    return sessions;
  }

  final Identity identity() {
    return requireNonNull(identity);
  }

  final long id() {
    return id;
  }

  final long listener() {
    return listener;
  }

  final boolean isEnding() {
    return ending;
  }

  final boolean isLinkClosed() {
    Connection current = connection;
    return current == null || current.isClosed();
  }

  final synchronized boolean isGraceful() {
    return graceful;
  }
}
