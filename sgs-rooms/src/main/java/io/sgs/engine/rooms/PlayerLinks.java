package io.sgs.engine.rooms;

import io.sgs.engine.commit.Effect;
import io.sgs.engine.session.Connection;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The links of the players whose clients can play in rooms. The world says which room a link is
 * for, through notices, so a link never follows a seat that a crash could take back. Thread-safe.
 */
final class PlayerLinks {
  private record Listed(PlayerLinks links, List<String> players) implements Effect {
    @Override
    public void apply() {
      for (String player : players) {
        links.rooms.submit(
            "Announcing a seat", txn -> links.announce(txn, player, roomOf(txn, player)));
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
    var link = new RoomLink(rooms, connection, player);
    RoomLink earlier;
    // A replaced link's event loop may still read a hello, which must not displace the new link.
    synchronized (this) {
      if (!connection.isCurrent()) {
        return link;
      }
      earlier = byPlayer.put(player, link);
    }
    if (earlier != null) {
      earlier.moveTo(RoomStore.NO_ROOM, rooms.parts.node());
    }
    rooms.submit(
        "Finding a seat",
        txn -> rooms.tell(txn, rooms.parts.node(), seated(player, roomOf(txn, player))));
    return link;
  }

  /** Tells a player's link, on whichever node it is, which room it is for. Null means none. */
  void announce(Transaction txn, String player, @Nullable RoomRecord room) {
    Notice seated = seated(player, room);
    rooms.tell(txn, rooms.parts.node(), seated);
    rooms.parts.peers().nodesOf(txn, player).forEach(node -> rooms.tell(txn, node, seated));
  }

  /** Tells the links of all who have seats in a room that it has come to this node. */
  void announceSeatsOf(long roomId) {
    rooms.submit(
        "Listing the seats of room " + roomId,
        txn -> {
          txn.attempt().add(new Listed(this, rooms.store.players(roomId, false)));
          txn.attempt().add(new Listed(this, rooms.store.players(roomId, true)));
        });
  }

  private static @Nullable RoomRecord roomOf(Transaction txn, String player) {
    return RoomRecord.boundTo(txn, RoomNames.player(player));
  }

  private Notice seated(String player, @Nullable RoomRecord room) {
    return room == null
        ? new Notice.Seated(RoomStore.NO_ROOM, rooms.parts.node(), player)
        : new Notice.Seated(room.id, room.node, player);
  }

  boolean isIn(String player, long roomId) {
    RoomLink link = find(player);
    return link != null && link.isFor(roomId);
  }

  /** This looks at every link, which only a room that leaves this node has to pay for. */
  List<String> playersIn(long roomId) {
    return byPlayer.keySet().stream().filter(player -> isIn(player, roomId)).toList();
  }

  void ifPresent(String player, Consumer<RoomLink> action) {
    RoomLink link = find(player);
    if (link != null) {
      action.accept(link);
    }
  }

  @Nullable RoomLink find(String player) {
    return byPlayer.get(player);
  }

  void remove(String player, RoomLink link) {
    byPlayer.remove(player, link);
  }
}
