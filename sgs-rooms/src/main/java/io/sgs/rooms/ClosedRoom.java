package io.sgs.rooms;

import io.sgs.app.Task;
import io.sgs.engine.rooms.Ending;
import io.sgs.engine.rooms.RoomMessage;
import io.sgs.engine.rooms.RoomState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a room has left behind. */
public final class ClosedRoom {
  private final Ending.Remains remains;

  ClosedRoom(Ending.Remains remains) {
    this.remains = remains;
  }

  /** Equals the handles that the game has kept. */
  public RoomHandle handle() {
    return new RoomHandle(remains.roomId());
  }

  /** Why the server closed the room, or null if the game did. */
  public @Nullable String failure() {
    return remains.failure();
  }

  /** Those who still played there. They have lost their seats by now. */
  public List<String> players() {
    return remains.players();
  }

  /** Those who still watched there. */
  public List<String> spectators() {
    return remains.spectators();
  }

  /**
   * Returns a copy of the room as its last checkpoint left it, or null if its classes can no longer
   * be loaded. The copy does not run, but it shows the final score, or the items that a failed room
   * still held.
   *
   * @throws ClassCastException if the room is of another class
   */
  public <R extends Room<?>> @Nullable R lastState(Class<R> type) {
    RoomState state = remains.lastState().get();
    return state == null ? null : type.cast(state.room());
  }

  /**
   * What the room never took, in the order sent: messages, and the details of seats. If one stands
   * for an item, this is the moment to give that back.
   */
  public List<Object> unhandledMessages() {
    var bodies = new ArrayList<Object>();
    for (RoomMessage message : remains.unhandled()) {
      if (message instanceof RoomMessage.Note note) {
        bodies.add(note.body());
      } else if (message instanceof RoomMessage.Join join && join.details() != null) {
        bodies.add(join.details());
      }
    }
    return List.copyOf(bodies);
  }

  /** The tasks that failed too late for {@link Room#taskFailed} to hear of them. */
  public List<Task> failedTasks() {
    var tasks = new ArrayList<Task>();
    for (RoomMessage message : remains.unhandled()) {
      if (message instanceof RoomMessage.Failed failed && failed.task() != null) {
        tasks.add(failed.task());
      }
    }
    return List.copyOf(tasks);
  }
}
