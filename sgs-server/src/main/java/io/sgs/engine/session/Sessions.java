package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.outbox.Lanes;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.World;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where logins enter the engine, and what all its sessions share. */
public final class Sessions implements SessionGateway {
  private static final int LEFTOVERS_PER_PAGE = 1024;

  private final Scheduler scheduler;
  private final Lanes lanes;
  private final Authentication authentication;
  private final InboxLimits inboxLimits;
  private final SendRate sendRate;
  private final Roster roster;
  private final Resumption resumption;
  private final Executor notifications;
  private final GameFailures gameFailures;
  private final LiveSessions live;
  private final Consumer<Session> admit = this::admit;
  // Set before any transaction, in a cluster.
  private @Nullable SharedRoster sharedRoster;
  private @Nullable Moves moves;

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
      Resumption resumption,
      boolean newcomerReplaces,
      Executor notifications,
      GameFailures gameFailures) {
    this.scheduler = scheduler;
    this.lanes = lanes;
    this.authentication = authentication;
    this.inboxLimits = inboxLimits;
    this.sendRate = sendRate;
    this.roster = new Roster(newcomerReplaces);
    this.resumption = resumption;
    this.notifications = notifications;
    this.gameFailures = gameFailures;
    this.live = new LiveSessions(resumption.log().node());
    world.add(LiveSessions.class, live);
    world.addRecordType(StoredRecord.SESSION_TAG, SessionObject::new);
  }

  @Override
  public SessionInput login(SessionLink link, IdentityCredentials credentials) {
    var session = new Session(this, scheduler.newStrand());
    return logIn(new Connection(session, lanes.of(link), link), credentials);
  }

  @Override
  public ResumableInput loginResumable(ResumableLink link, IdentityCredentials credentials) {
    return logIn(new ResumableConnection(newResumableSession(), lanes.of(link), link), credentials);
  }

  private <C extends Connection> C logIn(C connection, IdentityCredentials credentials) {
    connection.session.setConnection(connection);
    authentication.check(connection.session, credentials, admit);
    return connection;
  }

  @Override
  public ResumableInput resume(ResumableLink link, ResumeRequest request) {
    ResumableSession session = resumption.find(ResumeKeys.sessionIdOf(request.key()));
    // In a cluster, whatever this node has against a request may be out of date.
    boolean here = session != null && (moves == null || session.objectionTo(request) == null);
    var connection =
        new ResumableConnection(
            here ? requireNonNull(session) : newResumableSession(), lanes.of(link), link);
    if (stopping) {
      connection.cut();
    } else if (here) {
      connection.resumable.resume(connection, request);
    } else if (moves != null) {
      moves.resume(connection, request);
    } else {
      connection.dismiss(ResumableSession.GONE);
    }
    return connection;
  }

  private void admit(Session session) {
    if (stopping || draining) {
      session.refuse("The server is stopping.");
    } else if (roster.admit(session)) {
      session.add(new Login(session));
    }
  }

  /** Brings back the last boot's resumable sessions. Call it before any transaction. */
  public void recover(Store store, SessionChannels channels) {
    resumption.recover(store, channels, this::newResumableSession);
  }

  /** Call this in place of {@link #recover} if the store is shared. */
  public Moves shareWith(SharedStore store, Clock clock) {
    sharedRoster = new SharedRoster(store.cluster(), roster.newcomerReplaces);
    moves = new Moves(this, store, scheduler, clock);
    return moves;
  }

  ResumableSession newResumableSession() {
    return new ResumableSession(this, scheduler.newStrand());
  }

  /** A session with no link, which has only to depart. */
  Session newEndedSession() {
    var session = new Session(this, scheduler.newStrand());
    session.end(false);
    return session;
  }

  /**
   * Takes over one page of the sessions that the last shutdown or crash cut off. Once the
   * transaction is released, the resumable ones wait for their clients and the rest depart. Call it
   * before any login.
   *
   * @return the range that is left, if any
   */
  public Optional<KeyRange> adoptLeftovers(Transaction txn, Store store, KeyRange range) {
    List<Version> page = store.scan(range, LEFTOVERS_PER_PAGE);
    for (Version stored : page) {
      LoginRecord record = LoginRecord.decode(stored);
      Session session = leftover(txn, record.sessionId());
      session.authenticatedAs(record.identity(txn));
      txn.attempt()
          .onRelease(
              () -> {
                roster.addLeftover(session);
                session.storedAs(record.sessionId(), record.listener(), 0);
                session.begin();
              },
              0);
    }
    return page.size() < LEFTOVERS_PER_PAGE
        ? Optional.empty()
        : Optional.of(range.after(page.get(page.size() - 1).key()));
  }

  private Session leftover(Transaction txn, long id) {
    ResumableSession recovered = resumption.find(id);
    if (recovered == null) {
      return newEndedSession();
    }
    ResumeRecord stored = ResumeRecord.read(txn, id);
    if (stored != null) {
      stored.bootedAt(recovered.ceiling()).write(txn, id);
    }
    return recovered;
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

  boolean isStopping() {
    return stopping;
  }

  public Resumption resumption() {
    return resumption;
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
