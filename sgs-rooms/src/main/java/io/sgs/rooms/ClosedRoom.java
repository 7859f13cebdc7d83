package io.sgs.rooms;

import io.sgs.app.Task;
import io.sgs.engine.rooms.RoomMessage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a room has left behind. */
public final class ClosedRoom {
  private final RoomHandle handle;
  private final @Nullable String failure;
  private final List<String> players;
  private final List<RoomMessage> unhandled;

  ClosedRoom(long id, @Nullable String failure, List<String> players, List<RoomMessage> unhandled) {
    this.handle = new RoomHandle(id);
    this.failure = failure;
    this.players = players;
    this.unhandled = unhandled;
  }

  /** Equals the handles that the game has kept. */
  public RoomHandle handle() {
    return handle;
  }

  /** Why the server closed the room, or null if the game did. */
  public @Nullable String failure() {
    return failure;
  }

  /** Those who still played there. They have lost their seats by now. */
  public List<String> players() {
    return players;
  }

  /**
   * What the room never took, in the order sent: messages, and the details of seats. If one stands
   * for an item, this is the moment to give that back.
   */
  public List<Object> unhandledMessages() {
    var bodies = new ArrayList<Object>();
    for (RoomMessage message : unhandled) {
      if (message instanceof RoomMessage.Note note) {
        bodies.add(note.body());
      } else if (message instanceof RoomMessage.Join join && join.details() != null) {
        bodies.add(join.details());
      }
    }
    return List.copyOf(bodies);
  }

  /** The tasks that failed too late for {@link Room#failed} to hear of them. */
  public List<Task> failedTasks() {
    var tasks = new ArrayList<Task>();
    for (RoomMessage message : unhandled) {
      if (message instanceof RoomMessage.Failed failed && failed.task() != null) {
        tasks.add(failed.task());
      }
    }
    return List.copyOf(tasks);
  }
}
