package io.sgs.engine.rooms;

import io.sgs.engine.txn.Transaction;

/** Ends a room that cannot go on, as of its last checkpoint. */
final class EndFailedRoom extends RoomTransaction {
  private final String failure;

  EndFailedRoom(RoomHost host, String failure) {
    super(host, "The end");
    this.failure = failure;
  }

  @Override
  protected void run(Transaction txn) {
    RoomRecord room = ownRoom(txn);
    if (room != null && room.phase != RoomRecord.Phase.ENDED) {
      host.rooms.store.end(txn, room, failure);
      txn.attempt().add(new RoomHost.TasksStored(host, 1));
    }
  }

  @Override
  protected boolean hasTimeLimit() {
    return false;
  }
}
