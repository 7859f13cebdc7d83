package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.sgs.app.ObjectIOException;
import io.sgs.app.Task;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs the oldest task of a room, or deletes an ended room that has none left. The store says which
 * task is next, so tasks run once and in order however many of these events are queued.
 */
final class NextTask extends RoomTransaction {
  private static final int MAX_REASON_LENGTH = 1000;
  private static final long DELETION = -1;
  private static final long NOTHING = -2;

  /** The task of the last attempt. Whoever holds the event's queue owns this. */
  private long attempted = NOTHING;

  NextTask(RoomHost host) {
    super(host, "A task");
  }

  @Override
  protected void run(Transaction txn) throws Exception {
    attempted = NOTHING;
    RoomRecord room = ownRoom(txn);
    if (room != null && room.tasks.size() > 0) {
      attempted = room.tasks.first();
      var task = (Task) txn.load(room.tasks.firstId(txn), room.tasks.remove(txn));
      txn.runs(task);
      task.run();
    } else if (room != null && room.phase == RoomRecord.Phase.ENDED) {
      attempted = DELETION;
      tellGame(txn, room, delete(txn, room));
    }
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    RoomRecord room = RoomRecord.find(txn, host.id);
    if (room != null && attempted == DELETION) {
      delete(txn, room);
    } else if (room != null && attempted == room.tasks.first()) {
      String reason = Ascii.truncate(failure.toString(), MAX_REASON_LENGTH, "...");
      Task task = readOrNull(txn, room.tasks.remove(txn), Task.class);
      host.rooms.store.post(txn, room, new RoomMessage.Failed(task, reason));
    }
  }

  /** The report could not be stored with the task in it, so it goes without. */
  @Override
  protected void abandon(Transaction txn) {
    RoomRecord room = RoomRecord.find(txn, host.id);
    if (room != null && attempted == room.tasks.first()) {
      room.tasks.remove(txn);
      host.rooms.store.post(txn, room, new RoomMessage.Failed(null, "The task failed."));
    }
  }

  /** What a deleted room leaves for the game. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared or changed.
  private record Deleted(
      long endingId, byte @Nullable [] ending, byte[] checkpoint, List<byte[]> messages) {}

  private Deleted delete(Transaction txn, RoomRecord room) {
    var messages = new ArrayList<byte[]>();
    while (room.messages.size() > 0) {
      messages.add(room.messages.remove(txn));
    }
    long endingId = RoomNames.get(txn, room.endingName());
    byte[] ending = txn.attempt().read(Key.of(Space.OBJECT, endingId));
    byte[] checkpoint = requireNonNull(txn.attempt().read(room.checkpointKey()));
    txn.objects().delete(endingId);
    txn.objects().delete(room.checkpointId);
    txn.objects().delete(txn.objects().idOf(room));
    RoomNames.remove(txn, room.endingName());
    RoomNames.remove(txn, RoomNames.part(room.id, "checkpoint"));
    RoomNames.remove(txn, RoomNames.room(room.id));
    txn.attempt().add(new RoomHost.Gone(host));
    return new Deleted(endingId, ending, checkpoint, messages);
  }

  private static void tellGame(Transaction txn, RoomRecord room, Deleted deleted) {
    if (deleted.ending == null) {
      return;
    }
    // A message whose class is gone must not keep the game from getting the others back.
    List<RoomMessage> unhandled =
        deleted.messages.stream()
            .map(message -> readOrNull(txn, message, RoomMessage.class))
            .filter(Objects::nonNull)
            .toList();
    var ending = (Ending) txn.load(deleted.endingId, deleted.ending);
    ending.ended(
        new Ending.Remains(
            room.id,
            room.failure,
            room.lastPlayers,
            room.lastSpectators,
            unhandled,
            () -> readOrNull(txn, deleted.checkpoint, RoomState.class)));
  }

  private static <T> @Nullable T readOrNull(Transaction txn, byte[] bytes, Class<T> type) {
    try {
      return type.cast(txn.serializer().read(bytes, txn).root());
    } catch (ObjectIOException unreadable) {
      return null;
    }
  }
}
