package io.sgs.rooms;

import io.sgs.wire.rooms.EntityHistory;
import org.jspecify.annotations.Nullable;

/** The entity at one index, as the end of the last tick found it. Later entities reuse the slot. */
final class Slot {
  final EntityHistory history;
  @Nullable Entity entity;
  EntityType type;
  boolean placed; // This is false for an entity that has no position.
  double x;
  double y;
  double z;

  Slot(EntityHistory history, EntityType type) {
    this.type = type;
    this.history = history;
  }
}
