package io.sgs.app.util;

import io.sgs.app.ManagedObjectRemoval;
import java.io.Serializable;
import java.util.Comparator;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * A {@link NavigableMap} of any size, for leaderboards, order books and schedules. Create it in a
 * transaction and hold it through a reference or a binding.
 *
 * <p>Keys are serializable, immutable, not null and not managed objects; keep them small, as a
 * lookup loads a few dozen. Values may be null, serializable, or managed objects, which it refers
 * to and never removes.
 *
 * <p>{@code size()} visits every key in the map or range. {@code clear()} is immediate on the whole
 * map, and removes entries one by one on a range. Ranges, views and iterators may be stored and
 * used in later transactions; an iterator goes on from the last key that it returned.
 */
public class ScalableSortedMap<K, V> extends SortedView<K, V>
    implements NavigableMap<K, V>, Serializable, ManagedObjectRemoval {
  private static final long serialVersionUID = 1;

  /** Creates an empty map in the natural order of its keys. */
  public ScalableSortedMap() {
    this(null);
  }

  /**
   * Creates an empty map.
   *
   * @param comparator null for natural order. It is stored with the map, so it must be
   *     serializable; an enum or a named class outlives changes to the game's code, and a lambda
   *     may not.
   */
  public ScalableSortedMap(@Nullable Comparator<? super K> comparator) {
    super(new SortedRange(new SortedTree(comparator)));
  }

  @Override
  public void removingObject() {
    range.destroy();
  }
}
