package io.sgs.engine.cluster;

import io.sgs.auth.Identity;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.session.ChannelObject;
import io.sgs.engine.session.Dispatcher;
import io.sgs.engine.session.Home;
import io.sgs.engine.session.LogItem;
import io.sgs.engine.session.LoginRecord;
import io.sgs.engine.session.Memberships;
import io.sgs.engine.session.Output;
import io.sgs.engine.session.ResumableConnection;
import io.sgs.engine.session.ResumeKeys;
import io.sgs.engine.session.ResumeRecord;
import io.sgs.engine.session.Resumption;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.SessionObject;
import io.sgs.engine.session.Sessions;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.ResumeRequest;
import java.util.ArrayList;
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

  private record Dismiss(Caller caller) implements Effect {
    @Override
    public void apply() {
      caller.connection.dismiss(Resumption.GONE);
    }
  }

  private record Cut(Caller caller) implements Effect {
    @Override
    public void apply() {
      caller.connection.cut();
    }
  }

  /** The session is here: either it has only just come, or this node was right to object. */
  private record AnswerAtHome(Sessions sessions, long id, Caller caller) implements Effect {
    @Override
    public void apply() {
      Resumption found = sessions.resumable().find(id);
      if (found == null) {
        caller.connection.dismiss(Resumption.GONE);
      } else if (!found.turnAway(caller.connection, caller.request)) {
        caller.connection.cut();
      }
    }
  }

  /** A session that cannot resume comes here only to depart. */
  private record End(Session session, LoginRecord login, Identity identity) implements Effect {
    @Override
    public void apply() {
      session.adopt(login, identity);
      session.begin();
    }
  }

  /** This is the new home's side of the item that goes into both logs. */
  private record Arrive(
      Move move,
      ClusterOutputs.Moved moved,
      LoginRecord login,
      Identity identity,
      ResumeRecord stored,
      LogRetention retention)
      implements Output {
    @Override
    public void dispatch(Dispatcher dispatcher, long position) {
      Caller caller = move.caller;
      Resumption resumption =
          caller == null ? move.moves.sessions.newResumption() : caller.connection.resumption();
      resumption.session().adopt(login, identity);
      resumption.recover(stored);
      moved.channels().forEach(channel -> dispatcher.rejoin(channel, resumption.session()));
      move.moves.fetchMissed(new Moves.Arrival(resumption, retention, position, caller));
    }

    @Override
    public LogItem toItem() {
      return moved.toItem();
    }
  }

  private final Moves moves;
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
      txn.attempt().add(new Dismiss(caller));
    } else if (login.home().node() == moves.store.node()) {
      txn.attempt().add(new AnswerAtHome(moves.sessions, id, caller));
    } else {
      bring(txn, login, resumable);
    }
  }

  private void bring(Transaction txn, LoginRecord before, @Nullable ResumeRecord resumable) {
    Home from = before.home();
    LoginRecord login = rehome(txn, before, new Home(moves.store.node(), from.moves() + 1));
    Identity identity = before.identity(txn);
    if (resumable == null) {
      txn.attempt().add(new End(moves.sessions.newEndedSession(), login, identity));
      return;
    }
    var channels = new ArrayList<ChannelInfo>();
    for (long channelId : Memberships.channelsOf(txn, id)) {
      var channel = (ChannelObject) txn.objects().get(channelId);
      moves.router.addNode(channel, login.home().node());
      channels.add(channel.info());
    }
    var stay = new LogRetention.Stay(from.node(), from.moves(), moves.floorOf(from.node(), id));
    LogRetention retention = LogRetention.extend(txn.attempt(), id, stay);
    var moved = new ClusterOutputs.Moved(id, from.moves(), channels);
    moves.router.logFor(
        txn,
        new Arrive(this, moved, login, identity, resumable, retention),
        from.node(),
        login.home().node());
  }

  private LoginRecord rehome(Transaction txn, LoginRecord before, Home home) {
    var login = new LoginRecord(id, before.listener(), home, before.owner());
    login.write(txn);
    SharedRoster.list(txn, before.owner().name(), id);
    SessionObject stored = SessionObject.connected(txn, id);
    if (stored != null) {
      stored.setHome(home);
    }
    return login;
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    if (caller != null) {
      txn.attempt().add(new Cut(caller));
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
  public EventKind kind() {
    return EventKind.SESSION;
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
