package io.sgs.engine.cluster;

import com.google.common.collect.MapMaker;
import com.google.common.primitives.Longs;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.session.LoginRecord;
import io.sgs.engine.session.Ownership;
import io.sgs.engine.session.ResumeRecord;
import io.sgs.engine.session.Roster;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.SessionObject;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What the {@link Roster} is to one node, for a cluster: it keeps each player to one session. It is
 * stored as the ids of the sessions under each name, from their logins until their {@code
 * disconnected} calls commit. Identities that differ may share a name.
 */
final class SharedRoster implements Ownership {
  private static final long FIRST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final int WAIT_DOUBLINGS = 5;

  /** Another node may be about to say that the earlier session's link has closed. */
  private static final int WAITS_BEFORE_DUPLICATE = 3;

  /** A login must wait for an earlier session, which may have been told to end. */
  private record Wait(SharedRoster roster, Session newcomer, boolean earlierEnds)
      implements Effect {
    @Override
    public void apply() {
      int waited = roster.waits.merge(newcomer, 1, Integer::sum) - 1;
      if (newcomer.isEnding() || (!earlierEnds && waited >= WAITS_BEFORE_DUPLICATE)) {
        newcomer.refuseLogin(Roster.DUPLICATE);
      } else {
        long delayNanos = FIRST_WAIT_NANOS << Math.min(waited, WAIT_DOUBLINGS);
        roster.alarms.after(delayNanos, newcomer::queueLogin);
      }
    }
  }

  private final SharedStore store;
  private final ClusterRouter router;
  private final Alarms alarms;
  private final boolean newcomerReplaces;
  private final Map<Session, Integer> waits = new MapMaker().weakKeys().makeMap();

  SharedRoster(SharedStore store, ClusterRouter router, Alarms alarms, boolean newcomerReplaces) {
    this.store = store;
    this.router = router;
    this.alarms = alarms;
    this.newcomerReplaces = newcomerReplaces;
  }

  @Override
  public int node() {
    return store.node();
  }

  @Override
  public boolean admits(Transaction txn, Session newcomer) {
    for (long id : sessionsNamed(txn, newcomer.identity().getName())) {
      LoginRecord earlier = LoginRecord.read(txn, id);
      if (earlier != null && earlier.identity(txn).equals(newcomer.identity())) {
        boolean ends = newcomerReplaces || givesWay(txn, earlier);
        if (ends) {
          router.logFor(txn, new ClusterOutputs.Replace(id), earlier.home().node());
        }
        txn.attempt().add(new Wait(this, newcomer, ends));
        return false;
      }
    }
    return true;
  }

  private boolean givesWay(Transaction txn, LoginRecord earlier) {
    SessionObject stored = SessionObject.connected(txn, earlier.sessionId());
    if (stored == null) {
      return true;
    }
    // A resumable session with no record is being evicted.
    ResumeRecord link = ResumeRecord.read(txn, earlier.sessionId());
    return (stored.isResumable() && (link == null || link.isDropped()))
        || store.cluster().members().stream()
            .anyMatch(
                node -> node.id() == earlier.home().node() && node.state() == Cluster.State.GONE);
  }

  @Override
  public boolean owns(Session session, Transaction txn) {
    LoginRecord login = LoginRecord.read(txn, session.id());
    return login != null && login.home().moves() == session.moves();
  }

  @Override
  public boolean owns(Session session, SessionObject stored) {
    return stored.home().moves() == session.moves();
  }

  @Override
  public void loggedIn(Transaction txn, String name, long sessionId) {
    list(txn, name, sessionId);
  }

  @Override
  public void madeUnresumable(Transaction txn, SessionObject session) {
    if (session.home().moves() > 0) {
      LogRetention.delete(txn.attempt(), session.id());
    }
  }

  @Override
  public void departed(Transaction txn, String name, long sessionId) {
    store(
        txn, name, Arrays.stream(sessionsNamed(txn, name)).filter(id -> id != sessionId).toArray());
  }

  static void list(Transaction txn, String name, long sessionId) {
    long[] ids = sessionsNamed(txn, name);
    if (!Longs.contains(ids, sessionId)) {
      store(txn, name, Longs.concat(ids, new long[] {sessionId}));
    }
  }

  static long[] sessionsNamed(Transaction txn, String name) {
    byte[] bytes = txn.attempt().read(Key.named(Space.PLAYER, name));
    if (bytes == null) {
      return new long[0];
    }
    long[] ids = new long[bytes.length / Long.BYTES];
    ByteBuffer.wrap(bytes).asLongBuffer().get(ids);
    return ids;
  }

  private static void store(Transaction txn, String name, long[] ids) {
    ByteBuffer out = ByteBuffer.allocate(ids.length * Long.BYTES);
    out.asLongBuffer().put(ids);
    txn.attempt().write(Key.named(Space.PLAYER, name), ids.length == 0 ? null : out.array());
  }
}
