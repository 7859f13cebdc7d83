package io.sgs.app.util;

import io.sgs.app.util.Table.Row;
import io.sgs.app.util.TableIterator.Yield;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import org.jspecify.annotations.Nullable;

/**
 * A map's live, storable views. They override whatever the JDK would answer by calling {@code
 * size()}, which visits the whole map.
 */
final class TableViews {
  private TableViews() {}

  private static <T> Spliterator<T> unsized(Table table, Iterator<T> iterator, int traits) {
    return Spliterators.spliteratorUnknownSize(
        iterator, table.isOrdered() ? traits | Spliterator.ORDERED : traits);
  }

  abstract static class SetView<T> extends AbstractSet<T> implements Serializable {
    private static final long serialVersionUID = 1;

    final Table table;

    SetView(Table table) {
      this.table = table;
    }

    abstract @Nullable Row find(@Nullable Object item);

    @Override
    public boolean contains(@Nullable Object item) {
      return find(item) != null;
    }

    @Override
    public boolean remove(@Nullable Object item) {
      Row row = find(item);
      if (row != null) {
        row.remove();
      }
      return row != null;
    }

    @Override
    public boolean removeAll(Collection<?> items) {
      boolean changed = false;
      for (Object item : items) {
        changed |= remove(item);
      }
      return changed;
    }

    @Override
    public int size() {
      return table.size();
    }

    @Override
    public boolean isEmpty() {
      return table.isEmpty();
    }

    @Override
    public void clear() {
      table.clear();
    }

    @Override
    public Spliterator<T> spliterator() {
      return unsized(table, iterator(), Spliterator.DISTINCT);
    }
  }

  static class Keys<K> extends SetView<K> {
    private static final long serialVersionUID = 1;

    Keys(Table table) {
      super(table);
    }

    @Override
    @Nullable Row find(@Nullable Object key) {
      return table.find(key);
    }

    @Override
    public Iterator<K> iterator() {
      return new TableIterator<>(table, Yield.KEYS);
    }
  }

  static final class Entries<K, V> extends SetView<Map.Entry<K, V>> {
    private static final long serialVersionUID = 1;

    Entries(Table table) {
      super(table);
    }

    @Override
    @Nullable Row find(@Nullable Object item) {
      if (!(item instanceof Map.Entry<?, ?> entry)) {
        return null;
      }
      Row row = table.find(entry.getKey());
      return row != null && Slots.holds(row.valueSlot(), entry.getValue()) ? row : null;
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
      return new TableIterator<>(table, Yield.ENTRIES);
    }
  }

  static final class Values<V> extends AbstractCollection<V> implements Serializable {
    private static final long serialVersionUID = 1;

    private final Table table;

    Values(Table table) {
      this.table = table;
    }

    @Override
    public Iterator<V> iterator() {
      return new TableIterator<>(table, Yield.VALUES);
    }

    @Override
    public boolean contains(@Nullable Object value) {
      return table.findValue(value) != null;
    }

    @Override
    public boolean remove(@Nullable Object value) {
      Row row = table.findValue(value);
      if (row != null) {
        row.remove();
      }
      return row != null;
    }

    @Override
    public int size() {
      return table.size();
    }

    @Override
    public boolean isEmpty() {
      return table.isEmpty();
    }

    @Override
    public void clear() {
      table.clear();
    }

    @Override
    public Spliterator<V> spliterator() {
      return unsized(table, iterator(), 0);
    }
  }
}
