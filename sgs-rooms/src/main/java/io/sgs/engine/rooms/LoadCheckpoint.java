package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.commit.Effect;
import io.sgs.engine.txn.Transaction;
import java.util.List;

/**
 * Makes a room this server's, and reads what it needs to go on. It runs none of the game's code.
 */
final class LoadCheckpoint extends RoomTransaction {
  /** The room as the store has it. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared or changed.
  record Loaded(
      RoomHost host,
      long epoch,
      long rewinds,
      byte[] state,
      long firstMessage,
      List<byte[]> messages)
      implements Effect {
    @Override
    public void apply() {
      host.run(this);
    }
  }

  private record NotLoaded(RoomHost host) implements Effect {
    @Override
    public void apply() {
      host.notLoaded();
    }
  }

  private final boolean isFirst;

  LoadCheckpoint(RoomHost host, boolean isFirst) {
    super(host, "Loading the checkpoint");
    this.isFirst = isFirst;
  }

  @Override
  protected void run(Transaction txn) {
    RoomRecord room = RoomRecord.find(txn, host.id);
    if (room == null) {
      txn.attempt().add(new RoomHost.Gone(host));
      return;
    } else if (host.rooms.isOtherLiveNode(room.node)) {
      txn.attempt().add(new RoomHost.Elsewhere(host, room.node));
      return;
    }
    boolean ended = room.phase == RoomRecord.Phase.ENDED;
    // The tasks of this host's own checkpoints have their events already.
    if (isFirst || room.node != host.rooms.parts.node()) {
      txn.attempt().add(new RoomHost.TasksStored(host, room.tasks.size() + (ended ? 1 : 0)));
    }
    room.node = host.rooms.parts.node();
    room.epoch++;
    if (ended || host.rooms.isStopping()) {
      txn.attempt().add(new NotLoaded(host));
      return;
    }
    room.rewinds += room.atRest ? 0 : 1;
    room.atRest = false;
    byte[] state = requireNonNull(txn.attempt().read(room.checkpointKey()));
    txn.attempt()
        .add(
            new Loaded(
                host,
                room.epoch,
                room.rewinds,
                state,
                room.messages.first(),
                room.messages.all(txn)));
  }

  /** Only damaged records lead here. The room stays stored, for an operator to look at. */
  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    txn.attempt().add(new RoomHost.Gone(host));
  }

  @Override
  protected boolean hasTimeLimit() {
    return false;
  }
}
