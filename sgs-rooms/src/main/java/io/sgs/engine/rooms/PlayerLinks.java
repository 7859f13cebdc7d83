package io.sgs.engine.rooms;

import io.sgs.engine.commit.Effect;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.session.Connection;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The links of the players whose clients can play in rooms. The world says which room a link is
 * for, through effects, so a link never follows a seat that a crash could take back. Thread-safe.
 */
final class PlayerLinks {
  /** A player's seat is now in this room, or in none. */
  record Moved(PlayerLinks links, String player, long roomId) implements Effect {
    @Override
    public void apply() {
      RoomLink link = links.find(player);
      if (link != null) {
        link.moveTo(roomId);
      }
    }
  }

  private final Map<String, RoomLink> byPlayer = new ConcurrentHashMap<>();
  private final HostedRooms rooms;

  PlayerLinks(HostedRooms rooms) {
    this.rooms = rooms;
  }

  /** The link is listed before its seat is looked up, so a later move cannot miss it. */
  RoomLink add(Connection connection, String player) {
    var link = new RoomLink(this, connection, player, rooms.parts.platform());
    RoomLink earlier;
    // A replaced link's event loop may still read a hello, which must not displace the new link.
    synchronized (this) {
      if (!connection.isCurrent()) {
        return link;
      }
      earlier = byPlayer.put(player, link);
    }
    if (earlier != null) {
      earlier.moveTo(RoomStore.NO_ROOM);
    }
    rooms
        .parts
        .scheduler()
        .submit(new Call<>("Finding a seat", Owner.SYSTEM, false, txn -> findSeat(txn, player)));
    return link;
  }

  private boolean findSeat(Transaction txn, String player) {
    txn.attempt().add(new Moved(this, player, rooms.store.roomOf(player)));
    return true;
  }

  @Nullable RoomLink find(String player) {
    return byPlayer.get(player);
  }

  void remove(String player, RoomLink link) {
    byPlayer.remove(player, link);
  }
}
