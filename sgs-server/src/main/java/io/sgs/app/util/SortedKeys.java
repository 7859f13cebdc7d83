package io.sgs.app.util;

import java.util.Comparator;
import java.util.Iterator;
import java.util.NavigableSet;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** A range's keys, as a live and storable set. */
final class SortedKeys<K> extends TableViews.Keys<K> implements NavigableSet<K> {
  private static final long serialVersionUID = 1;

  SortedKeys(SortedRange range) {
    super(range);
  }

  private SortedView<K, ?> map() {
    return new SortedView<>((SortedRange) table);
  }

  @Override
  public @Nullable Comparator<? super K> comparator() {
    return map().comparator();
  }

  @Override
  public K first() {
    return map().firstKey();
  }

  @Override
  public K last() {
    return map().lastKey();
  }

  @Override
  public @Nullable K lower(K key) {
    return map().lowerKey(key);
  }

  @Override
  public @Nullable K floor(K key) {
    return map().floorKey(key);
  }

  @Override
  public @Nullable K ceiling(K key) {
    return map().ceilingKey(key);
  }

  @Override
  public @Nullable K higher(K key) {
    return map().higherKey(key);
  }

  @Override
  public @Nullable K pollFirst() {
    return map().pollKey(true);
  }

  @Override
  public @Nullable K pollLast() {
    return map().pollKey(false);
  }

  @Override
  public NavigableSet<K> descendingSet() {
    return map().descendingKeySet();
  }

  @Override
  public Iterator<K> descendingIterator() {
    return descendingSet().iterator();
  }

  @Override
  public NavigableSet<K> subSet(K from, boolean fromInclusive, K to, boolean toInclusive) {
    return map().subMap(from, fromInclusive, to, toInclusive).navigableKeySet();
  }

  @Override
  public SortedSet<K> subSet(K from, K to) {
    return subSet(from, true, to, false);
  }

  @Override
  public NavigableSet<K> headSet(K to, boolean inclusive) {
    return map().headMap(to, inclusive).navigableKeySet();
  }

  @Override
  public SortedSet<K> headSet(K to) {
    return headSet(to, false);
  }

  @Override
  public NavigableSet<K> tailSet(K from, boolean inclusive) {
    return map().tailMap(from, inclusive).navigableKeySet();
  }

  @Override
  public SortedSet<K> tailSet(K from) {
    return tailSet(from, true);
  }
}
