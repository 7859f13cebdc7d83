package io.sgs.simulation.game;

import io.sgs.app.Task;
import io.sgs.rooms.ClosedRoom;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.RoomListener;
import io.sgs.rooms.Rooms;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Op;
import io.sgs.simulation.seed.Fault;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The world's side of rooms. It lends items to each {@link Arena}, and keeps a cell for each item
 * that names the room that has it. So it can tell when an item is lost, or comes back twice.
 */
final class Arenas {
  private static final int NAMES = 2;
  private static final int ITEMS = 6;
  private static final String AT_HOME = "home";

  /** A message, or the details of a seat. A poisoned one makes the room throw until faults stop. */
  record Parcel(long id, List<Integer> items, boolean poisoned) implements Serializable {}

  private Arenas() {}

  static void createItems(Turn turn) {
    IntStream.range(0, ITEMS).forEach(item -> turn.cells.bind(name(item), AT_HOME, null));
  }

  static void move(Turn turn) {
    if (turn.isCalm()) {
      return;
    }
    RoomHandle room = findOrOpen(turn);
    String player = turn.dice.pick(turn.workload.players());
    RoomHandle current = Rooms.roomOf(player);
    if (turn.dice.chance(0.01)) {
      room.close();
      turn.did(new Op.CloseRoom(room.id()));
    } else if (current == null || (!current.equals(room) && turn.dice.chance(0.1))) {
      seat(turn, room, player);
    } else if (turn.dice.chance(0.03)) {
      current.unseat(player);
      turn.did(new Op.Unseat(player));
    } else {
      room.send(pack(turn, room));
    }
  }

  private static RoomHandle findOrOpen(Turn turn) {
    String name = "arena" + turn.dice.below(NAMES);
    RoomHandle room = Rooms.find(name);
    if (room == null) {
      room = Rooms.named(name, () -> new Arena(turn.dice));
      room.setListener(new Listener(turn.dice.nextSeed()));
      turn.did(new Op.OpenRoom(room.id()));
    }
    return room;
  }

  private static void seat(Turn turn, RoomHandle room, String player) {
    if (turn.dice.chance(0.15)) {
      room.spectate(player);
    } else {
      room.seat(player, pack(turn, room));
    }
    turn.did(new Op.Seat(room.id(), player));
  }

  /** The caller sends the parcel at once. */
  private static Parcel pack(Turn turn, RoomHandle room) {
    int item = turn.dice.below(ITEMS);
    Cells.Cell place = turn.cells.get(name(item));
    List<Integer> items = place.text.equals(AT_HOME) ? List.of(item) : List.of();
    items.forEach(lent -> turn.cells.change(name(lent), place, room.toString()));
    var parcel =
        new Parcel(
            turn.workload.recorder.newId(),
            items,
            turn.workload.faults.strikes(Fault.POISONED_MESSAGE));
    turn.did(new Op.SendToRoom(room.id(), parcel.id));
    return parcel;
  }

  private static void takeBack(Turn turn, RoomHandle room, List<Integer> items) {
    for (int item : items) {
      Cells.Cell place = turn.cells.get(name(item));
      turn.did(new Op.Total("copies of " + name(item), isIn(place, room) ? 1 : 2, 1));
      turn.cells.change(name(item), place, AT_HOME);
    }
  }

  private static boolean isIn(Cells.Cell place, RoomHandle room) {
    return place.text.equals(room.toString());
  }

  private static String name(int item) {
    return "item." + item;
  }

  /** What a room commits. It may answer the room, even one that has closed. */
  record HandBack(RoomHandle room, long id, List<Integer> items, long seed)
      implements Task, Serializable {
    @Override
    public void run() {
      var turn = new Turn(new Cause.RoomTask(room.id(), id), seed, 1);
      takeBack(turn, room, items);
      if (turn.dice.chance(0.3) && !turn.isCalm()) {
        room.send(pack(turn, room));
      }
      turn.playOrFail(0.1);
    }
  }

  private record Listener(long seed) implements RoomListener {
    @Override
    public void closed(ClosedRoom closed) {
      RoomHandle room = closed.handle();
      var turn = new Turn(new Cause.RoomClosed(room.id()), seed, 1);
      List<Parcel> parcels = closed.unhandledMessages().stream().map(Parcel.class::cast).toList();
      List<HandBack> tasks = closed.failedTasks().stream().map(HandBack.class::cast).toList();
      turn.did(
          new Op.HearOfEnd(
              room.id(),
              closed.failure() != null,
              parcels.stream().map(Parcel::id).toList(),
              tasks.stream().map(HandBack::id).toList()));
      parcels.forEach(parcel -> takeBack(turn, room, parcel.items));
      tasks.forEach(task -> takeBack(turn, room, task.items));

      // A room that the server closed had no chance to hand back the items in its checkpoint.
      List<Integer> left =
          IntStream.range(0, ITEMS)
              .filter(item -> isIn(turn.cells.get(name(item)), room))
              .boxed()
              .toList();
      if (closed.failure() == null) {
        turn.did(new Op.Total("items lost in " + room, left.size(), 0));
      }
      takeBack(turn, room, left);
      turn.play();
    }
  }
}
