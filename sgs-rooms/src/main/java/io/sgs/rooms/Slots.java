package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.wire.rooms.EntityHistory;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.RecentValues;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A running room's entities, by index, with the recent values of each. */
final class Slots {
  private final long[] values = new long[Packets.MAX_FIELDS];
  private @Nullable Slot[] byIndex = new Slot[16];
  private RecentValues recent;
  private int end;

  Slots(RoomType type) {
    recent =
        new RecentValues(
            type.sets.stream().mapToInt(set -> set.layout().fieldCount()).max().orElse(0));
  }

  /**
   * Takes over the histories of a room that a reload has replaced. All slots are left empty, with
   * {@code anyType} so that none refers to the old build.
   */
  void takeOver(Slots original, EntityType anyType) {
    byIndex = original.byIndex;
    recent = original.recent;
    end = original.end;
    for (Slot slot : byIndex) {
      if (slot != null) {
        slot.entity = null;
        slot.type = anyType;
      }
    }
  }

  /** Puts the copy of an entity in the slot that its original had, if it had one. */
  void reoccupy(Entity copy, EntityType type) {
    int index = Packets.indexOf(copy.id);
    Slot slot = index < end ? byIndex[index] : null;
    if (slot != null && slot.history.id() == copy.id) {
      slot.entity = copy;
      slot.type = type;
    }
  }

  /** No entity has an index from here on. */
  int end() {
    return end;
  }

  /** Returns null unless an entity had this index at the end of the last tick. */
  @Nullable Slot at(int index) {
    Slot slot = index < end ? byIndex[index] : null;
    return slot == null || slot.entity == null ? null : slot;
  }

  /** Returns null unless the entity was in the room at the end of the last tick. */
  @Nullable Slot of(Entity entity) {
    Slot slot = at(Packets.indexOf(entity.id));
    return slot != null && slot.entity == entity ? slot : null;
  }

  /** Notes an entity's values at the end of a tick. */
  void record(Entity entity, RoomType.EntitySet set, long tick) {
    Slot slot = slotFor(Packets.indexOf(entity.id), set);
    EntityHistory history = slot.history;
    EntityType type = set.type();
    if (slot.entity != entity) {
      slot.entity = entity;
      slot.type = type;
      slot.placed = type.hasPosition();
      history.reset(entity.id, set.layout());
    }
    if (entity.teleported) {
      entity.teleported = false;
      history.jump(tick);
    }
    type.read(entity, values, history);
    history.record(tick, values);
    slot.x = type.coordinate(0, values);
    slot.y = type.coordinate(1, values);
    slot.z = type.coordinate(2, values);
  }

  private Slot slotFor(int index, RoomType.EntitySet set) {
    if (index >= byIndex.length) {
      byIndex = Arrays.copyOf(byIndex, 2 * index);
    }
    Slot slot = byIndex[index];
    if (slot == null) {
      slot = new Slot(new EntityHistory(index, set.layout(), recent), set.type());
      byIndex[index] = slot;
    }
    end = Math.max(end, index + 1);
    return slot;
  }

  void free(Entity entity) {
    requireNonNull(of(entity)).entity = null;
    while (end > 0 && at(end - 1) == null) {
      end--;
    }
  }
}
