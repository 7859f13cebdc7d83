package io.sgs.app.util;

import io.sgs.app.ManagedObjectRemoval;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A map of any size in which writers of different keys rarely conflict. Create it in a transaction
 * and hold it through a reference or a binding.
 *
 * <p>Keys and values may be null, serializable, or managed objects, which it refers to and never
 * removes. A key's {@code equals} and {@code hashCode} must give the same answers after a restart.
 * An enum is a good key; a record or list that holds one is not, unless its hash uses the name.
 *
 * <p>{@link #size} visits the whole map. Views and iterators may be stored and used in later
 * transactions; an iterator meets once each entry that stays in the map, whatever else changes.
 */
public class ScalableHashMap<K, V> extends AbstractMap<K, V>
    implements Serializable, ManagedObjectRemoval {
  private static final long serialVersionUID = 1;

  private final HashTable table;

  /** Creates an empty map. */
  public ScalableHashMap() {
    this(HashTrie.DEFAULT_CONCURRENCY);
  }

  /**
   * Creates an empty map.
   *
   * @param minConcurrency how many writers to expect at once, at least 1. A higher number spreads a
   *     small map over more objects.
   */
  public ScalableHashMap(int minConcurrency) {
    table = new HashTable(minConcurrency);
  }

  /** Creates a map of these entries. */
  public ScalableHashMap(Map<? extends K, ? extends V> map) {
    map.forEach(
        (key, value) -> {
          Slots.checkSerializable(key);
          Slots.checkSerializable(value);
        });
    table = new HashTable(HashTrie.DEFAULT_CONCURRENCY);
    for (Entry<? extends K, ? extends V> entry : map.entrySet()) {
      store(entry.getKey(), entry.getValue());
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V get(@Nullable Object key) {
    return (V) table.get(key);
  }

  @Override
  public @Nullable V put(@Nullable K key, @Nullable V value) {
    return store(key, value);
  }

  @SuppressWarnings("unchecked")
  private @Nullable V store(@Nullable K key, @Nullable V value) {
    Table.Row present = table.addIfAbsent(key, value);
    return present == null ? null : (V) Table.replace(present, value);
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V remove(@Nullable Object key) {
    return (V) table.take(key);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return table.find(key) != null;
  }

  @Override
  public boolean containsValue(@Nullable Object value) {
    return table.findValue(value) != null;
  }

  /** Counts the entries, by visiting them all. */
  @Override
  public int size() {
    return table.size();
  }

  @Override
  public boolean isEmpty() {
    return table.isEmpty();
  }

  /** Empties the map at once, at any size. Background tasks reclaim the storage. */
  @Override
  public void clear() {
    table.clear();
  }

  @Override
  public Set<K> keySet() {
    return new TableViews.Keys<>(table);
  }

  @Override
  public Collection<V> values() {
    return new TableViews.Values<>(table);
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new TableViews.Entries<>(table);
  }

  @Override
  public void removingObject() {
    table.destroy();
  }
}
