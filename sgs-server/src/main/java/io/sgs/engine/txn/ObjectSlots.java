package io.sgs.engine.txn;

import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A transaction's objects, by id and by instance. Most have a handful, so the indexes are built
 * only for more.
 */
final class ObjectSlots {
  private static final int SEARCHED_IN_LINE = 8;

  static final class Slot {
    final long id;
    @Nullable Object object; // It is null while being read, or if it was deleted unread.
    byte @Nullable [] baseline; // An unchanged object gives these bytes. A new one has none.
    @Nullable Version read; // It is null if the object is new.
    boolean immutable;
    boolean removed;

    Slot(long id) {
      this.id = id;
    }
  }

  private final ArrayList<Slot> slots = new ArrayList<>(4);
  private long idBits; // Each id sets one, so most ids that are absent need no search.
  private @Nullable Map<Long, Slot> byId;
  private @Nullable IdentityHashMap<Object, Slot> byInstance;

  List<Slot> all() {
    return slots;
  }

  Slot add(long id) {
    var slot = new Slot(id);
    idBits |= 1L << id;
    slots.add(slot);
    if (byId != null) {
      byId.put(id, slot);
    } else if (slots.size() > SEARCHED_IN_LINE) {
      byId = new HashMap<>();
      for (Slot each : slots) {
        byId.put(each.id, each);
      }
    }
    return slot;
  }

  void fill(Slot slot, Object object) {
    slot.object = object;
    if (byInstance != null) {
      byInstance.put(object, slot);
    }
  }

  void discard(Slot slot) {
    slots.remove(slots.lastIndexOf(slot));
    if (byId != null) {
      byId.remove(slot.id);
    }
  }

  @Nullable Slot withId(long id) {
    if ((idBits & 1L << id) == 0) {
      return null;
    }
    if (byId != null) {
      return byId.get(id);
    }
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).id == id) {
        return slots.get(i);
      }
    }
    return null;
  }

  @Nullable Slot holding(Object object) {
    if (byInstance == null && slots.size() > SEARCHED_IN_LINE) {
      byInstance = new IdentityHashMap<>();
      for (Slot each : slots) {
        if (each.object != null) {
          byInstance.put(each.object, each);
        }
      }
    }
    if (byInstance != null) {
      return byInstance.get(object);
    }
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).object == object) {
        return slots.get(i);
      }
    }
    return null;
  }

  void clear() {
    slots.clear();
    byId = null;
    byInstance = null;
  }
}
