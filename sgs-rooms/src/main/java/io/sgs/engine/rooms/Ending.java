package io.sgs.engine.rooms;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Is told of a room's end, in the transaction that deletes the room. It is stored with the room.
 */
public interface Ending extends Serializable {
  /**
   * Runs after the room's last task.
   *
   * @param failure null unless the server closed the room
   * @param unhandled the messages that no checkpoint of the room had handled
   */
  void ended(
      long roomId, @Nullable String failure, List<String> players, List<RoomMessage> unhandled);
}
