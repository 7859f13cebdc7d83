package io.sgs.engine.resume;

import io.sgs.auth.Identity;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Item;
import io.sgs.engine.delivery.Trail;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.session.Home;
import io.sgs.engine.session.LoginRecord;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.SessionChannels;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.ResumeRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes this node the home of a session, because its client has come here or its node has gone. The
 * old home has no say, so it may as well be dead or paused: whatever it tries for the session
 * afterwards is refused, and it learns why from its log.
 *
 * <p>One item goes into both nodes' logs. What is sent to the session before it is in the old
 * home's log, and what is sent after it is in this one's.
 */
final class Move extends Event {
  /** A client that asks to resume. */
  record Caller(ResumableConnection connection, ResumeRequest request) {}

  private final Moves moves;
  private final Resumption resumption;
  private final long id;
  private final @Nullable Caller caller;
  private final int onlyFrom;
  private final Runnable done;

  /** For a client. Its connection's session stands for nobody yet. */
  Move(Moves moves, Caller caller, Runnable done) {
    this(moves, ResumeKeys.sessionIdOf(caller.request.key()), caller, -1, done);
  }

  /** For a session that is on a node that has gone, if it still is. */
  Move(Moves moves, long id, int from, Runnable done) {
    this(moves, id, null, from, done);
  }

  private Move(Moves moves, long id, @Nullable Caller caller, int onlyFrom, Runnable done) {
    this.moves = moves;
    this.resumption = moves.resumption;
    this.id = id;
    this.caller = caller;
    this.onlyFrom = onlyFrom;
    this.done = done;
  }

  @Override
  protected void run(Transaction txn) {
    if (caller != null && caller.connection.isClosed()) {
      return;
    }
    LoginRecord login = LoginRecord.read(txn, id);
    ResumeRecord resumable = login == null ? null : ResumeRecord.read(txn, id);
    if (caller == null) {
      if (login != null && login.home().node() == onlyFrom) {
        bring(txn, login, resumable);
      }
    } else if (login == null || resumable == null || !resumable.accepts(caller.request.key())) {
      txn.attempt().onRelease(() -> caller.connection.dismiss(ResumableSession.GONE), 0);
    } else if (login.home().node() == moves.store.node()) {
      txn.attempt().onRelease(() -> answerAtHome(caller), 0);
    } else {
      bring(txn, login, resumable);
    }
  }

  /** Either it has only just come, or what this node held against the request was no stale news. */
  private void answerAtHome(Caller client) {
    ResumableSession session = resumption.find(id);
    if (session == null) {
      client.connection.dismiss(ResumableSession.GONE);
    } else if (!session.turnAway(client.connection, client.request)) {
      client.connection.cut();
    }
  }

  private void bring(Transaction txn, LoginRecord login, @Nullable ResumeRecord resumable) {
    Home from = login.home();
    LoginRecord moved = resumption.sessions().bringHere(txn, login);
    Identity identity = login.identity(txn);
    if (resumable == null) {
      txn.attempt().onRelease(() -> end(moved, identity), 0);
      return;
    }
    SessionChannels channels = txn.part(SessionChannels.class);
    List<ChannelInfo> joined = channels.bringHere(txn, id);
    var stay = new Trail.Stay(from.node(), from.stay(), moves.floorOf(from.node(), id));
    Trail trail = Trail.extend(txn.attempt(), id, stay);
    txn.part(DeliveryLog.class)
        .append(
            txn.attempt(),
            Item.moved(id, from.stay(), joined),
            new int[] {from.node(), moved.home().node()},
            (item, position) -> {
              ResumableSession session = settle(moved, identity, resumable);
              joined.forEach(channel -> channels.rejoin(channel, id, session));
              moves.fetchMissed(new Moves.Arrival(session, trail, position, caller));
            });
  }

  private void end(LoginRecord login, Identity identity) {
    Session session = resumption.sessions().newEndedSession();
    session.adopt(identity, id, login.listener(), login.home().stay());
    session.begin();
  }

  private ResumableSession settle(LoginRecord login, Identity identity, ResumeRecord stored) {
    ResumableSession session =
        caller == null ? new ResumableSession(resumption) : caller.connection.resumable;
    session.recover(stored);
    session.adopt(identity, id, login.listener(), login.home().stay());
    resumption.add(session);
    return session;
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    if (caller != null) {
      txn.attempt().onRelease(caller.connection::cut, 0);
    }
  }

  @Override
  public void released() {
    done.run();
  }

  @Override
  protected boolean hasTimeLimit() {
    return false;
  }

  @Override
  protected Kind kind() {
    return Kind.ARRIVAL_OR_DEPARTURE;
  }

  @Override
  public Owner owner() {
    return Owner.SYSTEM;
  }

  @Override
  public String describe() {
    return "Moving session " + id + " to this node";
  }
}
