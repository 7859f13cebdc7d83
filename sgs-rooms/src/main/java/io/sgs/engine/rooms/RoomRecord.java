package io.sgs.engine.rooms;

import io.sgs.app.ManagedObject;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Names;
import io.sgs.engine.txn.Transaction;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the world knows of a room. The checkpoint is an object apart from it. Stored. */
final class RoomRecord implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  enum Phase {
    OPEN,
    /** The world has asked the room to close. */
    CLOSING,
    /** The room has stopped for good, and is deleted once its tasks have run. */
    ENDED
  }

  final long id;
  final long checkpointId;
  final @Nullable String name;

  /** The label of the nodes that the game wants the room on. */
  final @Nullable String label;

  final StoredQueue messages;
  final StoredQueue tasks;
  Phase phase = Phase.OPEN;
  int seats;

  /** The server that runs the room. */
  int node;

  /** The build that wrote the checkpoint, as {@code Peers.build} gave it. */
  int build;

  /** Each load raises this, and only the latest load's checkpoints count. */
  long epoch;

  /** Whether the checkpoint has the room's last tick, as after a clean stop. */
  boolean atRest = true;

  long rewinds;

  /** The players who were in the room as it left its last node. The next load takes these. */
  List<String> followers = List.of();

  // These are set when the room ends.
  @Nullable String failure;
  List<String> lastPlayers = List.of();
  List<String> lastSpectators = List.of();

  RoomRecord(long id, long checkpointId, @Nullable String name, @Nullable String label) {
    this.id = id;
    this.checkpointId = checkpointId;
    this.name = name;
    this.label = label;
    this.messages = new StoredQueue(RoomNames.part(id, "message/"));
    this.tasks = new StoredQueue(RoomNames.part(id, "task/"));
  }

  /** Returns null if there is no such room. */
  static @Nullable RoomRecord find(Transaction txn, long id) {
    return id == Names.UNBOUND ? null : boundTo(txn, RoomNames.room(id));
  }

  /** Returns the room that one of the {@link RoomNames} leads to, or null if it is unbound. */
  static @Nullable RoomRecord boundTo(Transaction txn, String name) {
    long objectId = RoomNames.get(txn, name);
    return objectId == Names.UNBOUND ? null : (RoomRecord) txn.objects().get(objectId);
  }

  Key checkpointKey() {
    return Key.of(Space.OBJECT, checkpointId);
  }

  /** The name of the room's {@link Ending}, if it has one. */
  String endingName() {
    return RoomNames.part(id, "ending");
  }
}
