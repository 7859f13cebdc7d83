package io.sgs.engine.rooms;

import io.sgs.engine.commit.EventKind;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import org.jspecify.annotations.Nullable;

/** A transaction that the engine runs for one room. */
abstract class RoomTransaction extends Event {
  final RoomHost host;
  private final String what;

  RoomTransaction(RoomHost host, String what) {
    this.host = host;
    this.what = what;
  }

  /** Returns null if the room is gone or is another node's, and then lets its host go. */
  final @Nullable RoomRecord ownRoom(Transaction txn) {
    RoomRecord room = RoomRecord.find(txn, host.id);
    if (room != null && room.node == host.rooms.parts.node()) {
      return room;
    }
    txn.attempt().add(new RoomHost.Gone(host));
    return null;
  }

  @Override
  public final EventKind kind() {
    return EventKind.TASK;
  }

  @Override
  public final Owner owner() {
    return Owner.SYSTEM;
  }

  @Override
  public final String describe() {
    return what + " of room " + host.id;
  }
}
