package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.outbox.Lane;
import io.sgs.engine.outbox.Lanes;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.schedule.Strand;
import io.sgs.engine.store.Cluster;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.World;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where sessions begin, and what they all share. */
public final class Sessions {

  private final Scheduler scheduler;
  private final Lanes lanes;
  private final Authentication authentication;
  private final InboxLimits inboxLimits;
  private final SendRate sendRate;
  private final Roster roster;
  private final WaitingRequests waitingRequests = new WaitingRequests();

  private final Executor notifications;
  private final GameFailures gameFailures;
  private final LiveSessions live;
  private final Consumer<Session> admit = this::admit;
  private @Nullable SharedRoster sharedRoster; // set before any transaction, in a cluster

  private volatile boolean stopping;
  private volatile boolean draining;

  /** Calls the hooks of games' identities on {@code notifications}, which must keep their order. */
  public Sessions(
      World world,
      Scheduler scheduler,
      Lanes lanes,
      Authentication authentication,
      InboxLimits inboxLimits,
      SendRate sendRate,
      boolean newcomerReplaces,
      Executor notifications,
      GameFailures gameFailures) {
    this.scheduler = scheduler;
    this.lanes = lanes;
    this.authentication = authentication;
    this.inboxLimits = inboxLimits;
    this.sendRate = sendRate;
    this.roster = new Roster(newcomerReplaces);

    this.notifications = notifications;
    this.gameFailures = gameFailures;
    this.live = new LiveSessions(world.part(DeliveryLog.class));
    world.add(LiveSessions.class, live);
    world.addRecordType(StoredRecord.SESSION_TAG, SessionObject::new);
  }

  public SessionInput login(SessionLink link, IdentityCredentials credentials) {
    return logIn(new Connection(new Session(this), link), credentials);
  }

  /** Starts the login of a new connection's new session. */
  public <C extends Connection> C logIn(C connection, IdentityCredentials credentials) {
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
      session.add(new Login(session));
    } else {
      waitingRequests.leave(session); // The roster keeps at most one newcomer for each session.
    }
  }

  /** Keeps each player to one session across a cluster. Call it before any transaction. */
  public void shareWith(Cluster cluster) {
    sharedRoster = new SharedRoster(cluster, roster.newcomerReplaces);
  }

  /** Stores this node as the home of another node's session, and returns its new record. */
  public LoginRecord bringHere(Transaction txn, LoginRecord login) {
    long id = login.sessionId();
    Home home = login.home().next(live.log().node());
    var moved = new LoginRecord(id, login.listener(), home, login.owner());
    moved.write(txn);
    requireNonNull(sharedRoster).list(txn, login.owner().name(), id);
    SessionObject stored = SessionObject.connected(txn, id);
    if (stored != null) {
      stored.moveTo(home);
    }
    return moved;
  }

  /** A session with no link, which has only to be adopted and to depart. */
  public Session newEndedSession() {
    var session = new Session(this);
    session.end(false);
    return session;
  }

  /** Takes no more logins or messages. Sessions stay stored, and depart after the next boot. */
  public void stop() {
    stopping = true;
  }

  /** While it drains, logins are refused, and sessions play and resume as ever. */
  public void setDraining(boolean draining) {
    this.draining = draining;
  }

  /** The bytes of all messages that wait to be handled. */
  public long inboxBytes() {
    return inboxLimits.totalBytes();
  }

  public WaitingRequests waitingRequests() {
    return waitingRequests;
  }

  public LiveSessions live() {
    return live;
  }

  void notify(Identity identity, Consumer<Identity> hook) {
    if (identity.getClass() == IdentityImpl.class) {
      return;
    }
    try {
      notifications.execute(
          () -> {
            try {
              hook.accept(identity);
            } catch (RuntimeException
                | LinkageError
                | AssertionError
                | StackOverflowError failure) {
              gameFailures.failed(
                  "A login or logout notification for '" + identity.getName() + "'", failure);
            }
          });
    } catch (RejectedExecutionException full) {
      gameFailures.failed("Queueing a login or logout notification", full);
    }
  }

  public boolean isStopping() {
    return stopping;
  }

  Strand newStrand() {
    return scheduler.newStrand();
  }

  Lane laneOf(SessionLink link) {
    return lanes.of(link);
  }

  InboxLimits inboxLimits() {
    return inboxLimits;
  }

  SendRate sendRate() {
    return sendRate;
  }

  Alarms alarms() {
    return scheduler.alarms();
  }

  /** Null outside a cluster. */
  @Nullable SharedRoster sharedRoster() {
    return sharedRoster;
  }

  Roster roster() {
    return roster;
  }

  GameFailures gameFailures() {
    return gameFailures;
  }
}
