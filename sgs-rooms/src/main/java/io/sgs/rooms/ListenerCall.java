package io.sgs.rooms;

import io.sgs.engine.rooms.Ending;
import io.sgs.engine.rooms.RoomMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes a room's end on to the game's listener. Stored. */
record ListenerCall(RoomListener listener) implements Ending {
  @Override
  public void ended(
      long roomId, @Nullable String failure, List<String> players, List<RoomMessage> unhandled) {
    listener.closed(new ClosedRoom(roomId, failure, players, unhandled));
  }
}
