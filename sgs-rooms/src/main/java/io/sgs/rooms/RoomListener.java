package io.sgs.rooms;

import java.io.Serializable;

/** Hears that a room has closed. A copy is stored with the room, so it is not a managed object. */
public interface RoomListener extends Serializable {
  /**
   * Called once, in the transaction that deletes the room, after the room's last task has run. If
   * this fails for good, the room is deleted without it.
   */
  void closed(ClosedRoom room);
}
