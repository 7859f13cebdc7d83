package io.sgs.app.util;

import io.sgs.app.ManagedObjectRemoval;
import java.io.Serializable;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Set;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/** A set of any size. Its elements follow the rules for a {@link ScalableHashMap}'s keys. */
public class ScalableHashSet<E> extends AbstractSet<E>
    implements Serializable, ManagedObjectRemoval {
  private static final long serialVersionUID = 1;

  private final HashTable table;

  /** Creates an empty set. */
  public ScalableHashSet() {
    this(HashTrie.DEFAULT_CONCURRENCY);
  }

  /** See {@link ScalableHashMap#ScalableHashMap(int)}. */
  public ScalableHashSet(int minConcurrency) {
    table = new HashTable(minConcurrency);
  }

  /** Creates a set of these elements. */
  public ScalableHashSet(Collection<? extends E> elements) {
    elements.forEach(Slots::checkSerializable);
    table = new HashTable(HashTrie.DEFAULT_CONCURRENCY);
    for (E element : elements) {
      table.addIfAbsent(element, null);
    }
  }

  @Override
  public boolean add(@Nullable E element) {
    return table.addIfAbsent(element, null) == null;
  }

  @Override
  public boolean contains(@Nullable Object element) {
    return table.find(element) != null;
  }

  @Override
  public boolean remove(@Nullable Object element) {
    return view().remove(element);
  }

  @Override
  public boolean removeAll(Collection<?> elements) {
    return view().removeAll(elements);
  }

  /** Counts the elements, by visiting them all. */
  @Override
  public int size() {
    return table.size();
  }

  @Override
  public boolean isEmpty() {
    return table.isEmpty();
  }

  /** Empties the set at once, at any size. Background tasks reclaim the storage. */
  @Override
  public void clear() {
    table.clear();
  }

  @Override
  public Iterator<E> iterator() {
    return view().iterator();
  }

  @Override
  public Spliterator<E> spliterator() {
    return view().spliterator();
  }

  @Override
  public void removingObject() {
    table.destroy();
  }

  private Set<E> view() {
    return new TableViews.Keys<>(table);
  }
}
