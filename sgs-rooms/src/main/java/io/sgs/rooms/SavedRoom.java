package io.sgs.rooms;

import io.sgs.engine.rooms.RoomRun;
import io.sgs.engine.rooms.RoomState;

/** The root of a checkpoint. Stored. */
record SavedRoom(@Override Room<?> room) implements RoomState {
  @Override
  public RoomState.Running start(RoomRun run) {
    return new RunningRoom(room, run);
  }
}
