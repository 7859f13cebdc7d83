package io.sgs.app.util;

import io.sgs.app.util.Table.Row;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entry from an iterator. It loads a managed key or value only when asked for it. */
final class TableEntry<K, V> implements Map.Entry<K, V>, Serializable {
  private static final long serialVersionUID = 1;

  private final Table table;
  private final Object bookmark;
  private final @Nullable Object keyHandle;
  private @Nullable Object valueHandle;

  TableEntry(Table table, Row row) {
    this.table = table;
    bookmark = row.bookmark();
    keyHandle = Slots.handleIn(row.keySlot());
    valueHandle = Slots.handleIn(row.valueSlot());
  }

  @Override
  public K getKey() {
    return Slots.element(keyHandle);
  }

  @Override
  public V getValue() {
    return Slots.element(valueHandle);
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V setValue(V value) {
    Row row = table.at(bookmark);
    if (row == null) {
      throw new IllegalStateException("This entry is no longer in the map. Use put instead.");
    }
    V old = (V) Table.replace(row, value);
    valueHandle = Slots.handleOf(value);
    return old;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Map.Entry<?, ?> that
        && Objects.equals(getKey(), that.getKey())
        && Objects.equals(getValue(), that.getValue());
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(getKey()) ^ Objects.hashCode(getValue());
  }

  @Override
  public String toString() {
    return getKey() + "=" + getValue();
  }
}
