package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import io.sgs.simulation.history.RoomOp;
import io.sgs.simulation.history.RoomTick;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Once faults have stopped, the world, the rooms and the clients come to agree on who sits where,
 * and each seated client gets a complete view.
 */
final class SeatRule implements Rule {
  private static final long NO_ROOM = -1;
  private static final long NOT_TOLD = -2;

  private final Peers peers;
  private final Map<String, Long> seats = new TreeMap<>();
  private final Map<Long, RoomTick> lastTicks = new TreeMap<>();

  /** The room that each client which is still there believes itself in. */
  private final Map<Integer, Long> beliefs = new TreeMap<>();

  /** The run of which each client has had a complete view since faults stopped. */
  private final Map<Integer, Long> completeViews = new HashMap<>();

  SeatRule(Peers peers) {
    this.peers = peers;
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.Seat seat) {
      seats.put(seat.player(), seat.room());
    } else if (op instanceof Op.Unseat unseat) {
      seats.remove(unseat.player());
    } else if (op instanceof Op.HearOfEnd end) {
      seats.values().removeIf(room -> room == end.room());
      lastTicks.remove(end.room());
    }
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Ticked ticked) {
      lastTicks.put(ticked.tick().room(), ticked.tick());
    } else if (entry instanceof Entry.Greeted greeted) {
      believes(greeted.connection(), NOT_TOLD);
    } else if (entry instanceof Entry.Welcomed welcome) {
      believes(welcome.connection(), welcome.room());
    } else if (entry instanceof Entry.Unwelcomed left) {
      believes(left.connection(), NO_ROOM);
    } else if (entry instanceof Entry.Closed closed) {
      beliefs.remove(closed.connection());
    } else if (entry instanceof Entry.Decoded decoded && decoded.complete()) {
      completeViews.put(decoded.connection(), decoded.run());
    } else if (entry instanceof Entry.Calmed) {
      completeViews.clear();
    } else if (entry instanceof Entry.RoomsSettled) {
      lastTicks.values().forEach(this::checkRoom);
      beliefs.forEach(this::checkClient);
    }
  }

  private void believes(int connection, long room) {
    beliefs.put(connection, room);
    completeViews.remove(connection);
  }

  private void checkRoom(RoomTick tick) {
    Set<String> inRoom = new HashSet<>();
    for (RoomOp op : tick.ops()) {
      if (op instanceof RoomOp.Show show) {
        inRoom.add(show.player());
      }
    }
    var inWorld = new TreeMap<>(seats);
    inWorld.values().removeIf(room -> room != tick.room());
    Breach.unless(
        inRoom.equals(inWorld.keySet()),
        "Room %d has seats for %s, and the world has %s.",
        tick.room(),
        inRoom,
        inWorld);
  }

  private void checkClient(int connection, long belief) {
    long room = seats.getOrDefault(peers.get(connection).player, NO_ROOM);
    Breach.unless(belief == room, "Client %d was never told its room, %d.", connection, room);
    RoomTick last = lastTicks.get(room);
    Breach.unless(
        last == null || Objects.equals(completeViews.get(connection), last.run()),
        "Client %d never got a complete view of room %d.",
        connection,
        room);
  }
}
