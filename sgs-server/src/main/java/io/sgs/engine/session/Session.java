package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.auth.Identity;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.schedule.SerialQueue;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.SessionLink;
import org.jspecify.annotations.Nullable;

/**
 * A session's part in memory: its connection, and the queue that orders its events.
 *
 * <p>Its events are a {@link Login} and, if that is accepted, its {@link Message}s and one {@link
 * Departure}. An end that comes before the acceptance waits for it. A plain session ends with its
 * link, and one with a {@link Resumption} waits for another link.
 *
 * <p>Locks are taken in the order commit lock, roster, session, and then queue, outbox or broadcast
 * history.
 */
public final class Session {
  final Sessions sessions;
  private final SerialQueue queue;
  private final @Nullable Resumption resumption;

  // Each of these is set before the events that use it are added.
  private @Nullable Identity identity;
  private long id;
  private long listener;
  private int moves;
  private boolean adopted;

  // These are written under this session's lock.
  private volatile SessionState state = SessionState.STARTING;
  private volatile @Nullable Connection connection;

  @GuardedBy("this")
  private boolean loggedOut;

  @GuardedBy("this")
  private int inboxBytes;

  @GuardedBy("this")
  private boolean inboxFull;

  Session(Sessions sessions, boolean resumable) {
    this.sessions = sessions;
    this.queue = sessions.scheduler.newQueue();
    this.resumption = resumable ? new Resumption(this, sessions.resumable) : null;
  }

  /** Returns whether the inbox is full. Once it drops a connection's message, it drops the rest. */
  boolean receive(Connection from, Message message) {
    if (isEnding() || sessions.isStopping()) {
      return false;
    }
    if (!sessions.inboxLimits.canTake(message.inboxBytes())) {
      from.overloaded();
      return false;
    }
    boolean pause;
    boolean wake;
    synchronized (this) {
      if (from != connection) {
        return false;
      }
      inboxBytes += message.inboxBytes();
      pause = sessions.inboxLimits.add(message.inboxBytes(), inboxBytes);
      inboxFull |= pause;
      wake = queue.addWithoutWaking(message);
    }
    if (wake) {
      from.loop().wakeWorkersSoon();
    }
    return pause;
  }

  /** A message's transaction is durable, so its input can no longer be needed. */
  void handled(int messageBytes) {
    synchronized (this) {
      inboxBytes -= messageBytes;
      if (!sessions.inboxLimits.remove(messageBytes, inboxBytes) || !inboxFull) {
        return;
      }
      inboxFull = false;
    }
    Connection current = connection;
    if (current != null) {
      current.resumeReadingSoon();
    }
  }

  synchronized boolean isInboxFull() {
    return inboxFull;
  }

  public void add(SessionEvent event) {
    queue.add(event);
  }

  void authenticatedAs(Identity player) {
    identity = player;
  }

  public void queueLogin() {
    add(new Login(this));
  }

  /** Turns away a session that the roster has admitted. Only effects call this. */
  public void refuseLogin(String reason) {
    sessions.waitingRequests.leave(this);
    // In this order, a client that tries again on hearing the refusal is no duplicate.
    sessions.roster.leave(this);
    refuse(reason);
  }

  void refuse(String reason) {
    post(new Outbound.Close(link -> link.loginRefused(reason)));
  }

  /** Lets what is sent to this id reach the session. Only effects and the boot call this. */
  void storedAs(long storedId, long listenerHandle) {
    id = storedId;
    listener = listenerHandle;
    sessions.dispatcher.add(this);
  }

  /** Makes it the session that an earlier boot or another node stored. Only effects call this. */
  public void adopt(LoginRecord login, Identity player) {
    identity = player;
    adopted = true;
    moves = login.home().moves();
    storedAs(login.sessionId(), login.listener());
    sessions.roster.addAdopted(this);
  }

  /** Lets a stored session go on, and tells its client, if it has one. */
  public synchronized void begin() {
    state = state.afterBegin();
    Connection current = connection;
    if (resumption != null) {
      resumption.begin();
    } else if (current != null) {
      current.accept();
    }
    if (state == SessionState.ENDING) {
      queueDeparture();
    }
  }

  /** Begins the session's end, unless that has begun. The first cause of an end counts. */
  public synchronized void end(boolean byLogout) {
    if (!isEnding()) {
      loggedOut = byLogout;
      state = state.afterEnd();
      if (state == SessionState.ENDING) {
        queueDeparture();
      }
    }
  }

  /** It is ending before the client hears so, or a quick new login would pass for a duplicate. */
  synchronized void forceOff(@Nullable String reason) {
    SessionState before = state;
    state = state.afterEnd();
    dismiss(reason);
    if (before == SessionState.ACTIVE) {
      queueDeparture();
    }
  }

  private void queueDeparture() {
    if (!sessions.isStopping()) {
      add(new Departure(this));
    }
  }

  /** Ends a session whose departure is durable, and tells its client. Only effects call this. */
  void departed() {
    // An adopted identity is a copy, whose authenticator was told of the login in another process.
    if (!adopted) {
      sessions.notify(identity(), Identity::notifyLoggedOut);
    }
    remove();
    if (hasLoggedOut()) {
      post(new Outbound.Close(SessionLink::loggedOut));
    } else {
      // A link that is still open has been replaced by a newer login.
      dismiss("You logged in somewhere else.");
    }
  }

  /** Forgets the session, and tells neither its client nor the game. Only effects call this. */
  public void remove() {
    sessions.dispatcher.remove(this);
    synchronized (this) {
      state = SessionState.ENDED;
      if (resumption != null) {
        resumption.close();
      }
    }
    sessions.roster.leave(this);
  }

  private void dismiss(@Nullable String reason) {
    Connection current = connection;
    if (current != null) {
      current.dismiss(reason);
    }
  }

  private void post(Outbound message) {
    Connection current = connection;
    if (current != null) {
      current.post(message);
    }
  }

  /** Where messages that are kept nowhere go now, if anywhere. */
  @Nullable Connection outbox() {
    return resumption == null ? connection : resumption.streamingConnection();
  }

  /** Returns the transaction's copy, or null if the session has ended there. */
  @Nullable SessionObject storedIn(Transaction txn) {
    SessionObject stored = SessionObject.connected(txn, id);
    return stored != null && sessions.ownership.owns(this, stored) ? stored : null;
  }

  /** Whether its remaining events are this server's to run. The game may have ended it. */
  public boolean isOwned(Transaction txn) {
    return sessions.ownership.owns(this, txn);
  }

  /** Whether it is as good as gone, so that its player may log in again. */
  boolean givesWay() {
    return isEnding() || connection == null;
  }

  synchronized void setConnection(@Nullable Connection current) {
    connection = current;
  }

  public @Nullable Connection connection() {
    return connection;
  }

  /** A plain session has none. */
  public @Nullable Resumption resumption() {
    return resumption;
  }

  public Identity identity() {
    return requireNonNull(identity);
  }

  public long id() {
    return id;
  }

  long listener() {
    return listener;
  }

  /** See {@link Home#moves}. */
  public int moves() {
    return moves;
  }

  boolean hasBegun() {
    return state.hasBegun();
  }

  public boolean isEnding() {
    return state.isEnding();
  }

  public boolean hasEnded() {
    return state == SessionState.ENDED;
  }

  boolean isLinkClosed() {
    Connection current = connection;
    return current == null || current.isClosed();
  }

  synchronized boolean hasLoggedOut() {
    return loggedOut;
  }
}
