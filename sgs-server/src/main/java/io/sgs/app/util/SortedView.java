package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.util.Table.Row;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A range as a map: the plain views of a {@link ScalableSortedMap}, and its own superclass. */
class SortedView<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Serializable {
  private static final long serialVersionUID = 1;

  final SortedRange range;

  SortedView(SortedRange range) {
    this.range = range;
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V get(Object key) {
    return (V) range.get(key);
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V put(K key, @Nullable V value) {
    return (V) range.put(key, value);
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V remove(Object key) {
    return (V) range.take(key);
  }

  @Override
  public boolean containsKey(Object key) {
    return range.find(key) != null;
  }

  @Override
  public boolean containsValue(@Nullable Object value) {
    return range.findValue(value) != null;
  }

  @Override
  public int size() {
    return range.size();
  }

  @Override
  public boolean isEmpty() {
    return range.isEmpty();
  }

  @Override
  public void clear() {
    range.clear();
  }

  @Override
  public @Nullable Comparator<? super K> comparator() {
    return range.comparator();
  }

  @Override
  public @Nullable Entry<K, V> lowerEntry(K key) {
    return snapshot(nearest(key, false, false));
  }

  @Override
  public @Nullable K lowerKey(K key) {
    return keyOf(nearest(key, false, false));
  }

  @Override
  public @Nullable Entry<K, V> floorEntry(K key) {
    return snapshot(nearest(key, true, false));
  }

  @Override
  public @Nullable K floorKey(K key) {
    return keyOf(nearest(key, true, false));
  }

  @Override
  public @Nullable Entry<K, V> ceilingEntry(K key) {
    return snapshot(nearest(key, true, true));
  }

  @Override
  public @Nullable K ceilingKey(K key) {
    return keyOf(nearest(key, true, true));
  }

  @Override
  public @Nullable Entry<K, V> higherEntry(K key) {
    return snapshot(nearest(key, false, true));
  }

  @Override
  public @Nullable K higherKey(K key) {
    return keyOf(nearest(key, false, true));
  }

  @Override
  public @Nullable Entry<K, V> firstEntry() {
    return snapshot(end(true));
  }

  @Override
  public @Nullable Entry<K, V> lastEntry() {
    return snapshot(end(false));
  }

  @Override
  public K firstKey() {
    return endKey(true);
  }

  @Override
  public K lastKey() {
    return endKey(false);
  }

  @Override
  public @Nullable Entry<K, V> pollFirstEntry() {
    return pollEntry(true);
  }

  @Override
  public @Nullable Entry<K, V> pollLastEntry() {
    return pollEntry(false);
  }

  @Override
  public NavigableMap<K, V> descendingMap() {
    return new SortedView<>(range.reversed());
  }

  @Override
  public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
    return new SortedView<>(range.between(from, fromInclusive, to, toInclusive));
  }

  @Override
  public SortedMap<K, V> subMap(K from, K to) {
    return subMap(from, true, to, false);
  }

  @Override
  public NavigableMap<K, V> headMap(K to, boolean inclusive) {
    return new SortedView<>(range.bounded(to, inclusive, false));
  }

  @Override
  public SortedMap<K, V> headMap(K to) {
    return headMap(to, false);
  }

  @Override
  public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
    return new SortedView<>(range.bounded(from, inclusive, true));
  }

  @Override
  public SortedMap<K, V> tailMap(K from) {
    return tailMap(from, true);
  }

  @Override
  public NavigableSet<K> keySet() {
    return navigableKeySet();
  }

  @Override
  public NavigableSet<K> navigableKeySet() {
    return new SortedKeys<>(range);
  }

  @Override
  public NavigableSet<K> descendingKeySet() {
    return new SortedKeys<>(range.reversed());
  }

  @Override
  public Collection<V> values() {
    return new TableViews.Values<>(range);
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new TableViews.Entries<>(range);
  }

  /** Takes out an end's entry without loading its value. */
  final @Nullable K pollKey(boolean first) {
    Row row = end(first);
    K key = keyOf(row);
    if (row != null) {
      row.remove();
    }
    return key;
  }

  private @Nullable Entry<K, V> pollEntry(boolean first) {
    Row row = end(first);
    Entry<K, V> entry = snapshot(row);
    if (row != null) {
      row.remove();
    }
    return entry;
  }

  private K endKey(boolean first) {
    K key = keyOf(end(first));
    if (key == null) {
      throw new NoSuchElementException("The map is empty.");
    }
    return key;
  }

  private @Nullable Row nearest(K key, boolean inclusive, boolean forwards) {
    return range.nearest(requireNonNull(key, "key"), inclusive, forwards);
  }

  private @Nullable Row end(boolean first) {
    return range.nearest(null, true, first);
  }

  private @Nullable K keyOf(@Nullable Row row) {
    return row == null ? null : Slots.<K>element(row.keySlot());
  }

  private @Nullable Entry<K, V> snapshot(@Nullable Row row) {
    return row == null
        ? null
        : new SimpleImmutableEntry<K, V>(
            Slots.element(row.keySlot()), Slots.element(row.valueSlot()));
  }
}
