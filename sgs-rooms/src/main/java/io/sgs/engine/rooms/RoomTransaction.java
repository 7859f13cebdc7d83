package io.sgs.engine.rooms;

import io.sgs.engine.commit.EventKind;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.txn.Owner;

/** A transaction that the engine runs for one room. */
abstract class RoomTransaction extends Event {
  final RoomHost host;
  private final String what;

  RoomTransaction(RoomHost host, String what) {
    this.host = host;
    this.what = what;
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
