package io.sgs.engine.rooms;

import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Is told of a room's end, in the transaction that deletes the room. It is stored with the room.
 */
public interface Ending extends Serializable {
  /**
   * What a room has left.
   *
   * @param failure null unless the server closed the room
   * @param unhandled the messages that no checkpoint of the room had handled
   * @param lastState reads the last checkpoint, and gives null if that cannot be loaded
   */
  record Remains(
      long roomId,
      @Nullable String failure,
      List<String> players,
      List<String> spectators,
      List<RoomMessage> unhandled,
      Supplier<@Nullable RoomState> lastState) {}

  /** Runs after the room's last task. */
  void ended(Remains room);
}
