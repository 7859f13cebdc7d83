package io.sgs.engine.rooms;

import io.sgs.engine.commit.Effect;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stores a room's bytes, queues the tasks that it has committed, and deletes the messages that it
 * has handled, all or nothing.
 */
final class SaveCheckpoint extends RoomTransaction {
  /** What the room does after this checkpoint. */
  enum Next {
    GOES_ON,
    RESTS,
    /** It goes on at another node. */
    MOVES,
    ENDS
  }

  /**
   * One tick's end.
   *
   * @param handled the number of the first message that the room has not handled
   */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared or changed.
  record Contents(byte[] state, List<byte[]> tasks, long handled, Next next) {}

  private record Saved(RoomRun run, Next next) implements Effect {
    @Override
    public void apply() {
      run.saved(next);
    }
  }

  private record NotSaved(RoomRun run, Throwable failure) implements Effect {
    @Override
    public void apply() {
      run.host.failed(run, failure);
    }
  }

  private final RoomRun run;
  private final Contents contents;

  SaveCheckpoint(RoomRun run, Contents contents) {
    super(run.host, "The checkpoint");
    this.run = run;
    this.contents = contents;
  }

  @Override
  protected void run(Transaction txn) {
    RoomRecord room = ownRoom(txn);
    if (room == null || room.epoch != run.epoch || room.phase == RoomRecord.Phase.ENDED) {
      return; // The room has gone on without this run.
    }
    if (!room.tasks.hasRoomFor(
        contents.tasks.size(), contents.tasks.stream().mapToLong(task -> task.length).sum())) {
      throw RoomRun.tooManyTasks();
    }
    txn.attempt().write(room.checkpointKey(), contents.state);
    room.build = host.rooms.parts.peers().build();
    contents.tasks.forEach(task -> room.tasks.add(txn, task));
    while (room.messages.first() < contents.handled) {
      room.messages.remove(txn);
    }
    room.atRest = contents.next == Next.RESTS || contents.next == Next.MOVES;
    boolean ends = contents.next == Next.ENDS;
    if (ends) {
      host.rooms.store.end(txn, room, null);
    }
    if (contents.next == Next.MOVES) {
      handOver(txn, room);
    } else {
      txn.attempt().add(new RoomHost.TasksStored(host, contents.tasks.size() + (ends ? 1 : 0)));
      txn.attempt().add(new Saved(run, contents.next));
    }
  }

  /** The next node is this one again if the others have gone meanwhile. It then gets a new host. */
  private void handOver(Transaction txn, RoomRecord room) {
    HostedRooms rooms = host.rooms;
    txn.attempt().add(new RoomHost.Gone(host));
    rooms.assignments.assign(
        txn, room, rooms.placement.forHomeless(txn, room, run.inbox.needsNewerBuild()));
    room.followers =
        Stream.concat(rooms.links.playersIn(room.id).stream(), run.followers.stream())
            .distinct()
            .toList();
    // The next node tells all who have seats, but these need not wait for it to look them up.
    for (String player : room.followers) {
      rooms.tell(txn, rooms.parts.node(), new Notice.Seated(room.id, room.node, player));
    }
  }

  /** Throws unless another build can read all that this is about to store. */
  void checkReadable(Serializer next) {
    next.read(contents.state, RoomRun.NO_TRANSACTION);
    contents.tasks.forEach(task -> next.read(task, RoomRun.NO_TRANSACTION));
  }

  @Override
  public void released() {
    host.rooms.unsaved.remove(this);
  }

  /** A later checkpoint of this run would lack these tasks, so none may count. */
  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    RoomRecord room = RoomRecord.find(txn, host.id);
    if (room != null && room.epoch == run.epoch) {
      room.epoch++;
    }
    txn.attempt().add(new NotSaved(run, failure));
  }

  @Override
  protected void abandon(Transaction txn) {
    txn.attempt().add(new RoomHost.Gone(host));
  }

  @Override
  protected boolean hasTimeLimit() {
    return false;
  }
}
