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
 *
 * <p>This one ends with its link. The protected methods are for a session that does not.
 */
public class Session {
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

  protected Session(Sessions sessions) {
    this.sessions = sessions;
    this.strand = sessions.newStrand();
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

  protected void overloadedBy(Connection from) {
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

  protected void lost(Connection closed) {
    end(false);
  }

  final void authenticatedAs(Identity player) {
    identity = player;
  }

  protected final void add(SessionEvent event) {
    strand.add(event);
  }

  /** Stores whatever the session needs beyond its object and its login record. */
  protected void store(Transaction txn, long storedId) {}

  /** Returns null if the session has ended, or has moved to another node. */
  public final @Nullable SessionObject storedIn(Transaction txn) {
    SessionObject stored = SessionObject.connected(txn, id);
    return stored != null && stored.stay() == stay ? stored : null;
  }

  /** Whether its remaining events are this node's to run. The game may have ended it. */
  public final boolean isAtHome(Transaction txn) {
    if (sessions.sharedRoster() == null) {
      return true;
    }
    LoginRecord login = LoginRecord.read(txn, id);
    return login != null && login.home().stay() == stay;
  }

  /** Called as an effect, once the session is stored. */
  protected final void storedAs(long storedId, long listenerHandle, int storedStay) {
    stay = storedStay;
    id = storedId;
    listener = listenerHandle;
    sessions.live().add(this);
  }

  /** Called as an effect, to make it the session that an earlier boot or another node stored. */
  public final void adopt(Identity player, long storedId, long listenerHandle, int storedStay) {
    authenticatedAs(player);
    storedAs(storedId, listenerHandle, storedStay);
    sessions.roster().addLeftover(this);
  }

  /** Lets a stored session go on. */
  public final void begin() {
    welcome();
    synchronized (this) {
      accepted = true;
      if (!ending) {
        return;
      }
    }
    depart();
  }

  protected void welcome() {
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
  protected final void forceOff(@Nullable String reason) {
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

  protected final void end(boolean loggedOut) {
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

  /** Called as an effect. Lets go of a session that goes on elsewhere, with no departure. */
  protected final void vacate() {
    departed();
    beginToEnd(false);
    sessions.roster().leave(this);
  }

  /** Whether it has been vacated. Only effects may ask. */
  protected boolean hasMoved() {
    return false;
  }

  /** Called as an effect, once the session is no longer stored here. */
  protected void departed() {
    sessions.live().remove(this);
  }

  /** Whether it is as good as gone, so that its player may log in again. */
  protected boolean givesWay() {
    return ending;
  }

  /** Whether its player logged in during this boot. */
  protected boolean loggedInHere() {
    return connection != null;
  }

  /** Sends {@code message} if there is a link now, and otherwise forgets it. */
  public void offer(Outbound message) {
    post(message);
  }

  protected final void post(Outbound message) {
    Connection current = connection;
    if (current != null) {
      current.post(message);
    }
  }

  protected final synchronized void setConnection(@Nullable Connection current) {
    connection = current;
  }

  public final @Nullable Connection connection() {
    return connection;
  }

  protected final Sessions sessions() {
    return sessions;
  }

  protected final Identity identity() {
    return requireNonNull(identity);
  }

  public final long id() {
    return id;
  }

  public final long listener() {
    return listener;
  }

  public final boolean isEnding() {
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
