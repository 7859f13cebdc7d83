package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.Peers;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.txn.Transaction;
import java.util.List;

/** Reads what a room that is this server's needs to go on. It runs none of the game's code. */
final class LoadCheckpoint extends RoomTransaction {
  /** The room as the store has it. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared or changed.
  record Loaded(
      RoomHost host,
      long epoch,
      long rewinds,
      byte[] state,
      long firstMessage,
      List<byte[]> messages,
      List<String> followers)
      implements Effect {
    @Override
    public void apply() {
      host.run(this);
    }
  }

  private record Arrived(RoomHost host) implements Effect {
    @Override
    public void apply() {
      host.rooms.links.announceSeatsOf(host.id);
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
    RoomRecord room = ownRoom(txn);
    if (room == null) {
      return;
    }
    boolean ended = room.phase == RoomRecord.Phase.ENDED;
    // The tasks of this host's own checkpoints have their events already.
    if (isFirst) {
      txn.attempt().add(new RoomHost.TasksStored(host, room.tasks.size() + (ended ? 1 : 0)));
    }
    boolean moved = isFirst && room.epoch > 0 && host.rooms.parts.peers() != Peers.NONE;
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
                room.messages.all(txn),
                room.followers));
    room.followers = List.of();
    if (moved) {
      txn.attempt().add(new Arrived(host));
    }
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
