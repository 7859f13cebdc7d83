package io.sgs.app.util;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a map's views and iterators need of it. It is plain, and every copy is the same map. */
interface Table extends Serializable {
  /** An entry as it was found. Its slots are good until the entry is removed. */
  interface Row {
    @Nullable Object keySlot();

    @Nullable Object valueSlot();

    /** A storable token that leads back to this entry, and to the ones after it. */
    Object bookmark();

    void replaceValue(@Nullable Object handle);

    void remove();
  }

  @Nullable Row find(@Nullable Object key);

  /** Returns the bookmarked entry, if it is still there. */
  @Nullable Row at(Object bookmark);

  /** Returns the entry that follows a bookmark; for null, the first. */
  @Nullable Row after(@Nullable Object bookmark);

  int size();

  void clear();

  /** Whether the order of iteration means something. */
  boolean isOrdered();

  default boolean isEmpty() {
    return after(null) == null;
  }

  default @Nullable Row findValue(@Nullable Object value) {
    Row row = after(null);
    while (row != null && !Slots.holds(row.valueSlot(), value)) {
      row = after(row.bookmark());
    }
    return row;
  }

  default @Nullable Object get(@Nullable Object key) {
    Row row = find(key);
    return row == null ? null : Slots.element(row.valueSlot());
  }

  /** Removes a key and returns its value. Changes nothing if the value cannot be loaded. */
  default @Nullable Object take(@Nullable Object key) {
    Row row = find(key);
    if (row == null) {
      return null;
    }
    Object value = Slots.element(row.valueSlot());
    row.remove();
    return value;
  }

  /** Returns the old value. Changes nothing if that cannot be loaded. */
  static @Nullable Object replace(Row row, @Nullable Object value) {
    Slots.checkSerializable(value);
    Object old = Slots.element(row.valueSlot());
    row.replaceValue(Slots.handleOf(value));
    return old;
  }
}
