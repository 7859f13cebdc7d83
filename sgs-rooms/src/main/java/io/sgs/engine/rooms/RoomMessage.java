package io.sgs.engine.rooms;

import io.sgs.app.Task;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the world tells a room. Stored. */
public sealed interface RoomMessage extends Serializable {
  record Join(String player, boolean spectator, @Nullable Serializable details)
      implements RoomMessage {}

  record Leave(String player) implements RoomMessage {}

  /** A message of the game's own. */
  record Note(Serializable body) implements RoomMessage {}

  /** One of the room's tasks has failed for good. The task is null if it could not be loaded. */
  record Failed(@Nullable Task task, String reason) implements RoomMessage {}

  record Close() implements RoomMessage {}
}
