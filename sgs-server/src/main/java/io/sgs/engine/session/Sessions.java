package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.outbox.Outboxes;
import io.sgs.engine.schedule.Notifications;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import java.util.function.Consumer;

/** Where sessions begin, and what they all share. Thread-safe. */
public final class Sessions implements StoredRecord.Reader {
  /**
   * What a client may do.
   *
   * @param newcomerReplaces whether a player's second login ends the first, or is refused
   */
  public record Limits(InboxLimits inbox, SendRate rate, boolean newcomerReplaces) {}

  final Scheduler scheduler;
  final Outboxes outboxes;
  final Router router;
  final Dispatcher dispatcher;
  final Ownership ownership;
  final ResumableSessions resumable;
  final Notifications notifications;
  final InboxLimits inboxLimits;
  final SendRate sendRate;
  final RoomGateway rooms;
  final Roster roster;
  final WaitingRequests waitingRequests = new WaitingRequests();
  private final Authentication authentication;
  private final Consumer<Session> admit = this::admit;
  private volatile boolean stopping;
  private volatile boolean draining;

  public Sessions(
      Scheduler scheduler,
      Outboxes outboxes,
      Router router,
      Ownership ownership,
      ResumableSessions resumable,
      Authentication authentication,
      Notifications notifications,
      RoomGateway rooms,
      Limits limits) {
    this.scheduler = scheduler;
    this.outboxes = outboxes;
    this.router = router;
    this.dispatcher = router.dispatcher;
    this.ownership = ownership;
    this.resumable = resumable;
    this.authentication = authentication;
    this.notifications = notifications;
    this.rooms = rooms;
    this.inboxLimits = limits.inbox;
    this.sendRate = limits.rate;
    this.roster = new Roster(limits.newcomerReplaces);
  }

  /** Starts the login of a new connection's new session. */
  <C extends Connection> C logIn(C connection, IdentityCredentials credentials) {
    connection.session.setConnection(connection);
    authentication.check(connection.session, credentials, admit);
    return connection;
  }

  private void admit(Session session) {
    if (stopping || draining) {
      session.refuse("The server is stopping.");
    } else if (!waitingRequests.enter(requireNonNull(session.connection()))) {
      session.refuse(Authentication.BUSY);
    } else if (roster.admit(session)) {
      session.queueLogin();
    } else {
      waitingRequests.leave(session); // The roster keeps at most one newcomer for each session.
    }
  }

  /** A session with no link, which has only to be adopted and to depart. */
  public Session newEndedSession() {
    var session = new Session(this, false);
    session.end(false);
    return session;
  }

  /** A resumable session that stands for nobody yet. */
  public Resumption newResumption() {
    return requireNonNull(new Session(this, true).resumption());
  }

  @Override
  public SessionObject read(Transaction txn, long id, byte[] bytes) {
    return new SessionObject(this, txn, id, bytes);
  }

  /** Calls a hook of a game's own identity class. */
  void notify(Identity identity, Consumer<Identity> hook) {
    if (identity.getClass() != IdentityImpl.class) {
      notifications.run(
          () -> "A login or logout notification for '" + identity.getName() + "'",
          () -> hook.accept(identity));
    }
  }

  /** Takes no more logins or messages. Sessions stay stored, for the next boot. */
  public void stop() {
    stopping = true;
  }

  public boolean isStopping() {
    return stopping;
  }

  /** While it drains, logins are refused, and sessions play and resume as ever. */
  public void setDraining(boolean draining) {
    this.draining = draining;
  }

  /** How many there are, resumable ones without a link included. */
  public int count() {
    return dispatcher.count();
  }

  /** How many there have been since the boot. */
  public long arrivals() {
    return dispatcher.arrivals();
  }

  /** The bytes of all messages that wait to be handled. */
  public long inboxBytes() {
    return inboxLimits.totalBytes();
  }

  public WaitingRequests waitingRequests() {
    return waitingRequests;
  }

  public ResumableSessions resumable() {
    return resumable;
  }
}
