package io.sgs.rooms;

import io.sgs.engine.rooms.Ending;

/** Passes a room's end on to the game's listener. Stored. */
record ListenerCall(RoomListener listener) implements Ending {
  @Override
  public void ended(Ending.Remains room) {
    listener.closed(new ClosedRoom(room));
  }
}
