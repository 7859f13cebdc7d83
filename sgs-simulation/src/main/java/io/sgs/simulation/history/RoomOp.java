package io.sgs.simulation.history;

import java.util.List;
import java.util.Map;

/** Something that a room's code did in a tick. Each message, task and event has its own number. */
public sealed interface RoomOp {
  record Handle(long message) implements RoomOp {}

  record Commit(long task) implements RoomOp {}

  record HearOfFailure(long task) implements RoomOp {}

  /** Each session's client gives its inputs rising serial numbers, across all its links. */
  record UseInput(String player, int connection, int serial) implements RoomOp {}

  /**
   * What a seat is owed at the end of the tick, by the game's own reckoning.
   *
   * @param view a description of each entity, by its id
   */
  record Show(String player, Map<Integer, String> view, List<Long> events) implements RoomOp {
    @Override
    public String toString() {
      return "Show[%s, %d entities, events %s]".formatted(player, view.size(), events);
    }
  }

  /** The tick was the room's last, unless it is lost. */
  record Close() implements RoomOp {}

  /** The tick took so long that the server may close the room. */
  record Hang() implements RoomOp {}

  record Throw() implements RoomOp {}
}
