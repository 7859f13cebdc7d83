package io.sgs.engine.session;

import com.google.common.primitives.Longs;
import io.sgs.auth.Identity;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Item;
import io.sgs.engine.store.Cluster;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Transaction;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What the {@link Roster} is to one node, for a cluster: it keeps each player to one session. It is
 * stored as the ids of the sessions under each name, from their logins until their {@code
 * disconnected} calls commit. Identities that differ may share a name.
 */
final class SharedRoster {
  enum Turn {
    NOW,
    /** The earlier session has been told to end. */
    SOON,
    NEVER
  }

  private final Cluster cluster;
  private final boolean newcomerReplaces;

  SharedRoster(Cluster cluster, boolean newcomerReplaces) {
    this.cluster = cluster;
    this.newcomerReplaces = newcomerReplaces;
  }

  Turn turnOf(Transaction txn, Identity newcomer) {
    for (long id : sessionsNamed(txn, newcomer.getName())) {
      LoginRecord earlier = LoginRecord.read(txn, id);
      if (earlier != null && earlier.identity(txn).equals(newcomer)) {
        if (!newcomerReplaces && !givesWay(txn, earlier)) {
          return Turn.NEVER;
        }
        txn.part(DeliveryLog.class).append(txn.attempt(), Item.replaced(id), earlier.home().node());
        return Turn.SOON;
      }
    }
    return Turn.NOW;
  }

  private boolean givesWay(Transaction txn, LoginRecord earlier) {
    SessionObject stored = SessionObject.connected(txn, earlier.sessionId());
    return stored == null
        || stored.isEvicted()
        || txn.part(ResumeRecords.class).isDropped(txn, earlier.sessionId())
        || cluster.members().stream()
            .anyMatch(
                node -> node.id() == earlier.home().node() && node.state() == Cluster.State.GONE);
  }

  void list(Transaction txn, String name, long sessionId) {
    long[] ids = sessionsNamed(txn, name);
    if (!Longs.contains(ids, sessionId)) {
      store(txn, name, Longs.concat(ids, new long[] {sessionId}));
    }
  }

  void unlist(Transaction txn, String name, long sessionId) {
    store(
        txn, name, Arrays.stream(sessionsNamed(txn, name)).filter(id -> id != sessionId).toArray());
  }

  private static long[] sessionsNamed(Transaction txn, String name) {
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
