package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.Transaction;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What transactions do to rooms. Each method works on the current transaction, and reaches the
 * running room and the players' links through notices.
 */
public final class RoomStore {
  public static final long NO_ROOM = Names.UNBOUND;

  private static final int MAX_SEATS = 10_000;

  private final HostedRooms rooms;

  RoomStore(HostedRooms rooms) {
    this.rooms = rooms;
  }

  /**
   * Returns when a running room's tick 0 would have been due, on the platform's clock, so that the
   * load harness can time its ticks. From the second tick on, only a skipped tick moves it.
   */
  public long originNanos(long id) {
    return runOf(id).originNanos;
  }

  /** Returns the game's running object, for the test kit, in which one thread runs everything. */
  public Object runningRoom(long id) {
    return requireNonNull(runOf(id).state(), "The room has yet to tick.").room();
  }

  private RoomRun runOf(long id) {
    RoomHost host = rooms.find(id);
    RoomRun run = host == null ? null : host.currentRun();
    if (run == null) {
      throw new IllegalStateException("Room " + id + " is not running on this server.");
    }
    return run;
  }

  /** {@code refuse} makes what is thrown if no server takes the room. */
  public long open(
      @Nullable String name,
      @Nullable String label,
      RoomState state,
      Function<String, RuntimeException> refuse) {
    Transaction txn = Transaction.current();
    int node =
        rooms.placement.forNewRoom(txn, label, reason -> refuse.apply(rooms.refusingRoom(reason)));
    byte[] bytes = txn.serializer().write(state, txn);
    var room = new RoomRecord(txn.newId(), txn.newId(), name, label);
    room.build = rooms.parts.peers().build();
    long objectId = txn.objects().idOf(room);
    if (name != null) {
      RoomNames.set(txn, RoomNames.given(name), objectId);
    }
    RoomNames.set(txn, RoomNames.room(room.id), objectId);
    RoomNames.set(txn, RoomNames.part(room.id, "checkpoint"), room.checkpointId);
    txn.attempt().write(room.checkpointKey(), bytes);
    rooms.assignments.assign(txn, room, node);
    return room.id;
  }

  public long named(String name) {
    return idAt(Transaction.current(), RoomNames.given(name));
  }

  public long roomOf(String player) {
    return idAt(Transaction.current(), RoomNames.player(player));
  }

  private static long idAt(Transaction txn, String name) {
    RoomRecord room = RoomRecord.boundTo(txn, name);
    return room == null ? NO_ROOM : room.id;
  }

  public boolean isOpen(long id) {
    RoomRecord room = RoomRecord.find(Transaction.current(), id);
    return room != null && room.phase == RoomRecord.Phase.OPEN;
  }

  public List<String> players(long id, boolean spectators) {
    return RoomNames.under(Transaction.current(), RoomNames.seats(id, spectators));
  }

  public void setEnding(long id, Ending ending) {
    Transaction txn = Transaction.current();
    String name = existing(txn, id).endingName();
    long earlier = RoomNames.get(txn, name);
    if (earlier != Names.UNBOUND) {
      txn.objects().delete(earlier);
    }
    RoomNames.set(txn, name, txn.objects().box(ending));
  }

  public void send(long id, Serializable message) {
    Transaction txn = Transaction.current();
    RoomRecord room = existing(txn, id);
    post(txn, room, checked(txn, room, new RoomMessage.Note(message)));
  }

  /** Takes the player out of any other room. It changes nothing if it throws. */
  public void seat(long id, RoomMessage.Join join) {
    Transaction txn = Transaction.current();
    RoomRecord room = existing(txn, id);
    long current = roomOf(join.player());
    if (room.phase != RoomRecord.Phase.OPEN) {
      throw new IllegalStateException(
          "Room " + id + " is closed. Check isOpen() before seating a player.");
    } else if (current != id && room.seats >= MAX_SEATS) {
      throw new IllegalStateException(
          rooms.refusingSeat(
              "Room %d has %d seats, which is the limit. Open another room."
                  .formatted(id, MAX_SEATS)));
    }
    byte[] message = checked(txn, room, join);
    if (current != id) {
      remove(current, join.player());
      room.seats++;
    }
    long objectId = txn.objects().idOf(room);
    RoomNames.set(txn, RoomNames.player(join.player()), objectId);
    RoomNames.remove(txn, RoomNames.seats(id, !join.spectator()) + join.player());
    RoomNames.set(txn, RoomNames.seats(id, join.spectator()) + join.player(), objectId);
    post(txn, room, message);
    rooms.links.announce(txn, join.player(), room);
  }

  /** Returns false if the player has no seat in that room. */
  public boolean remove(long id, String player) {
    Transaction txn = Transaction.current();
    if (id == NO_ROOM || roomOf(player) != id) {
      return false;
    }
    RoomRecord room = existing(txn, id);
    unseat(txn, room, player);
    post(txn, room, new RoomMessage.Leave(player));
    return true;
  }

  private void unseat(Transaction txn, RoomRecord room, String player) {
    room.seats--;
    RoomNames.remove(txn, RoomNames.player(player));
    RoomNames.remove(txn, RoomNames.seats(room.id, false) + player);
    RoomNames.remove(txn, RoomNames.seats(room.id, true) + player);
    rooms.links.announce(txn, player, null);
  }

  /** Asks the room to close, after it has handled its earlier messages. */
  public void close(long id) {
    Transaction txn = Transaction.current();
    RoomRecord room = RoomRecord.find(txn, id);
    if (room != null && room.phase == RoomRecord.Phase.OPEN) {
      leaveOpenPhase(txn, room, RoomRecord.Phase.CLOSING);
      post(txn, room, new RoomMessage.Close());
    }
  }

  /** Notes that the room will never tick again, and frees its players. */
  void end(Transaction txn, RoomRecord room, @Nullable String failure) {
    leaveOpenPhase(txn, room, RoomRecord.Phase.ENDED);
    room.failure = failure;
    room.lastPlayers = players(room.id, false);
    room.lastPlayers.forEach(player -> unseat(txn, room, player));
    room.lastSpectators = players(room.id, true);
    room.lastSpectators.forEach(spectator -> unseat(txn, room, spectator));
  }

  private static void leaveOpenPhase(Transaction txn, RoomRecord room, RoomRecord.Phase next) {
    if (room.phase == RoomRecord.Phase.OPEN && room.name != null) {
      RoomNames.remove(txn, RoomNames.given(room.name));
    }
    room.phase = next;
  }

  /**
   * The engine's own messages pass the queue's limit, as each answers one that was within a limit.
   */
  void post(Transaction txn, RoomRecord room, RoomMessage message) {
    post(txn, room, txn.serializer().write(message, txn));
  }

  private void post(Transaction txn, RoomRecord room, byte[] message) {
    long number = room.messages.add(txn, message);
    rooms.tell(txn, room.node, new Notice.Posted(room.id, number, message));
  }

  private static byte[] checked(Transaction txn, RoomRecord room, RoomMessage message) {
    byte[] bytes = txn.serializer().write(message, txn);
    if (!room.messages.hasRoomFor(1, bytes.length)) {
      throw new IllegalStateException(
          "Room %d has %d messages waiting, and a room may have %d, of %d bytes in all. Send fewer or smaller ones."
              .formatted(
                  room.id, room.messages.size(), StoredQueue.MAX_ITEMS, StoredQueue.MAX_BYTES));
    }
    return bytes;
  }

  private static RoomRecord existing(Transaction txn, long id) {
    RoomRecord room = RoomRecord.find(txn, id);
    if (room == null) {
      throw new IllegalStateException("Room " + id + " has closed. Check isOpen() first.");
    }
    return room;
  }
}
