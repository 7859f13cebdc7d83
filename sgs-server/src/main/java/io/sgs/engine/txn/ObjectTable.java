package io.sgs.engine.txn;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedObjectRemoval;
import io.sgs.app.ObjectIOException;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.ObjectSlots.Slot;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's copies of stored objects. Each id is read once, and at the end everything is
 * serialized again to find what changed.
 *
 * <p>A <em>box</em> is a stored object whose root is plain, such as a listener that is no managed
 * object. It has an id like any other, but game code never learns it.
 */
public final class ObjectTable {
  private static final int NEW_OBJECT_BYTES = 100;

  private final Transaction txn;
  private final ObjectSlots slots = new ObjectSlots();
  private @Nullable List<Object> beingRemoved;

  /** The ids of the game's new objects. Only a walk needs them, so they are kept from its start. */
  private @Nullable NavigableSet<Long> created;

  ObjectTable(Transaction txn) {
    this.txn = txn;
  }

  public Object get(long id) {
    Object object = find(id);
    if (object == null) {
      throw removed(id);
    }
    return object;
  }

  /** Returns null if there is no such object. */
  public @Nullable Object find(long id) {
    Slot slot = slots.withId(id);
    if (slot == null) {
      return load(id);
    }
    if (slot.removed) {
      return null;
    }
    if (slot.object == null) {
      throw new ObjectIOException(
          "Object %d was asked for by a readObject method while it was being read itself. Follow the reference later."
              .formatted(id),
          false);
    }
    return slot.object;
  }

  /** Returns null, having deserialized nothing, unless the id is that of a record with this tag. */
  public @Nullable Object findRecord(long id, byte tag) {
    byte[] bytes = txn.attempt().read(keyOf(id));
    return bytes != null && bytes[0] == tag ? find(id) : null;
  }

  private @Nullable Object load(long id) {
    Version stored = txn.attempt().readVersion(keyOf(id));
    byte[] bytes = stored.bytes();
    if (bytes == null) {
      return null;
    }
    Slot slot = slots.add(id);
    slot.read = stored;
    try {
      StoredRecord.Reader reader = txn.context().recordReader(bytes[0]);
      if (reader != null) {
        slot.baseline = bytes;
        slots.fill(slot, reader.read(txn, id, bytes));
      } else {
        Serializer.Loaded loaded = txn.context().loader().load(txn, id, bytes);
        slot.baseline = loaded.baseline();
        slot.immutable = loaded.immutable();
        slots.fill(slot, loaded.root());
      }
      return slot.object;
    } finally {
      if (slot.object == null) {
        slots.discard(slot);
      }
    }
  }

  /** Returns a managed object's id, storing it if it is new. */
  public long idOf(Object managed) {
    Slot slot = slotOf(managed);
    return slot != null ? slot.id : box(managed);
  }

  /** Stores {@code root}, in the state that it has at commit, under a new id. */
  public long box(Object root) {
    txn.attempt().charge(NEW_OBJECT_BYTES);
    Slot slot = slots.add(txn.newId());
    slots.fill(slot, root);
    noteIfCreated(slot);
    return slot.id;
  }

  NavigableSet<Long> createdGameObjects() {
    if (created == null) {
      created = new TreeSet<>();
      slots.all().forEach(this::noteIfCreated);
    }
    return created;
  }

  private void noteIfCreated(Slot slot) {
    if (created != null
        && slot.baseline == null
        && !slot.removed
        && slot.object != null
        && GameObjects.includes(slot.object.getClass())) {
      created.add(slot.id);
    }
  }

  boolean hasRemoved(long id) {
    Slot slot = slots.withId(id);
    return slot != null && slot.removed;
  }

  public void add(StoredRecord record, byte[] bytes) {
    Slot slot = slots.add(record.id());
    slot.baseline = bytes;
    slots.fill(slot, record);
    txn.attempt().write(keyOf(record.id()), bytes);
  }

  /** Throws unless the game may pass this to the data manager. */
  void checkUsable(Object managed) {
    slotOf(managed);
  }

  /** Removes a managed object at the game's request. */
  void remove(Object managed) {
    Slot known = slotOf(managed);
    Object object = known == null ? managed : requireNonNull(known.object);
    if (beingRemoved == null) {
      beingRemoved = new ArrayList<>();
    }
    if (beingRemoved.stream().anyMatch(each -> each == object)) {
      throw new IllegalStateException("An object was removed again from within its own removal.");
    }
    beingRemoved.add(object);
    try {
      if (object instanceof ManagedObjectRemoval parts) {
        parts.removingObject();
      } else if (object instanceof StoredRecord record) {
        record.removing(txn);
      }
    } finally {
      beingRemoved.remove(beingRemoved.size() - 1);
    }
    Slot slot = known != null ? known : slots.holding(object);
    if (slot != null) {
      delete(slot.id);
    }
  }

  /**
   * Deletes an object without deserializing it or calling its hooks, and returns whether it
   * existed.
   */
  public boolean delete(long id) {
    Slot slot = slots.withId(id);
    if (slot == null ? txn.attempt().read(keyOf(id)) == null : slot.removed) {
      return false;
    }
    if (slot == null || slot.baseline != null) {
      txn.attempt().write(keyOf(id), null);
    }
    (slot == null ? slots.add(id) : slot).removed = true;
    if (created != null) {
      created.remove(id);
    }
    return true;
  }

  /** Has a loaded object saved even if it is unchanged, and so in its classes' present shapes. */
  public void rewrite(long id) {
    Slot slot = requireNonNull(slots.withId(id));
    slot.baseline = new byte[0];
    slot.immutable = false;
  }

  public boolean exists(long id) {
    Slot slot = slots.withId(id);
    return slot == null ? txn.attempt().read(keyOf(id)) != null : !slot.removed;
  }

  void flush() {
    List<Slot> all = slots.all();
    for (int i = 0; i < all.size(); i++) {
      Slot slot = all.get(i);
      Object object = slot.object;
      if (slot.removed || slot.immutable || object == null || object instanceof StoredRecord) {
        continue;
      }
      byte[] bytes =
          slot.baseline == null
              ? txn.serializer().write(object, txn)
              : txn.serializer().writeIfChanged(object, slot.baseline, txn);
      if (bytes != null && slot.read != null) {
        txn.attempt().overwrite(slot.read, bytes);
      } else if (bytes != null) {
        txn.attempt().write(keyOf(slot.id), bytes);
      }
    }
  }

  void clear() {
    created = null;
    slots.clear();
  }

  /** Returns null if the object is not stored. */
  private @Nullable Slot slotOf(Object managed) {
    if (!(requireNonNull(managed, "object") instanceof ManagedObject
        && managed instanceof Serializable)) {
      throw new IllegalArgumentException(
          "%s cannot be stored on its own. Make it implement both ManagedObject and Serializable."
              .formatted(managed.getClass().getName()));
    }
    // A record knows its id, so even one kept from an earlier transaction is the stored one.
    Slot slot = slots.holding(managed instanceof StoredRecord record ? get(record.id()) : managed);
    if (slot != null && slot.removed) {
      throw removed(slot.id);
    }
    return slot;
  }

  private static Key keyOf(long id) {
    return Key.of(Space.OBJECT, id);
  }

  private static ObjectNotFoundException removed(long id) {
    return new ObjectNotFoundException("Object " + id + " has been removed.");
  }
}
