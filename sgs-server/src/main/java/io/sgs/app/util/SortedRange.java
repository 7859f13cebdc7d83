package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.util.SortedTree.Place;
import java.util.Collections;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The entries of a tree between two optional bounds, in rising or falling order. */
final class SortedRange implements Table {
  private static final long serialVersionUID = 1;

  private final SortedTree tree;
  private final @Nullable Object low;
  private final boolean lowInclusive;
  private final @Nullable Object high;
  private final boolean highInclusive;
  private final boolean rising;

  SortedRange(SortedTree tree) {
    this(tree, null, false, null, false, true);
  }

  private SortedRange(
      SortedTree tree,
      @Nullable Object low,
      boolean lowInclusive,
      @Nullable Object high,
      boolean highInclusive,
      boolean rising) {
    this.tree = tree;
    this.low = low;
    this.lowInclusive = lowInclusive;
    this.high = high;
    this.highInclusive = highInclusive;
    this.rising = rising;
  }

  SortedRange reversed() {
    return new SortedRange(tree, low, lowInclusive, high, highInclusive, !rising);
  }

  /** Narrows the range at its start or its end, in its own order. */
  SortedRange bounded(Object key, boolean inclusive, boolean atStart) {
    checkComparable(key);
    // A bound that excludes its key may sit on one of ours that does too.
    if (isBeyond(key, true, !inclusive) || isBeyond(key, false, !inclusive)) {
      throw outside(key);
    }
    return atStart == rising
        ? new SortedRange(tree, key, inclusive, high, highInclusive, rising)
        : new SortedRange(tree, low, lowInclusive, key, inclusive, rising);
  }

  SortedRange between(Object from, boolean fromInclusive, Object to, boolean toInclusive) {
    SortedRange tail = bounded(from, fromInclusive, true);
    SortedRange head = bounded(to, toInclusive, false);
    SortedRange lower = rising ? tail : head;
    SortedRange upper = rising ? head : tail;
    if (tree.compare(requireNonNull(lower.low), requireNonNull(upper.high)) > 0) {
      throw new IllegalArgumentException(
          "The range from %s to %s runs backwards. Swap its ends.".formatted(from, to));
    }
    return new SortedRange(
        tree, lower.low, lower.lowInclusive, upper.high, upper.highInclusive, rising);
  }

  @Nullable Comparator<Object> comparator() {
    return rising ? tree.comparator() : Collections.reverseOrder(tree.comparator());
  }

  @Nullable Object put(Object key, @Nullable Object value) {
    checkComparable(key);
    SortedTree.checkPlain(key, "key");
    if (!includes(key)) {
      throw outside(key);
    }
    Row present = row(tree.find(key));
    if (present != null) {
      return Table.replace(present, value);
    }
    tree.insert(key, Slots.store(Slots.handleOf(value)));
    return null;
  }

  /** Returns the nearest entry after or before a key. A null key stands for the far end. */
  @Nullable Row nearest(@Nullable Object key, boolean inclusive, boolean forwards) {
    return row(seek(key, inclusive, forwards == rising));
  }

  private @Nullable Place seek(@Nullable Object key, boolean inclusive, boolean upwards) {
    Place place;
    if (key != null && !isBeyond(key, !upwards, false)) {
      place = tree.nearest(key, inclusive, upwards);
    } else {
      place = tree.nearest(upwards ? low : high, upwards ? lowInclusive : highInclusive, upwards);
    }
    return place == null || isBeyond(place.key(), upwards, false) ? null : place;
  }

  @Override
  public @Nullable Row find(@Nullable Object key) {
    return includes(requireNonNull(key, "key")) ? row(tree.find(key)) : null;
  }

  @Override
  public @Nullable Row at(Object bookmark) {
    return find(bookmark);
  }

  @Override
  public @Nullable Row after(@Nullable Object bookmark) {
    return nearest(bookmark, false, true);
  }

  @Override
  public int size() {
    Place first = seek(null, true, true);
    Place last = seek(null, true, false);
    return first == null || last == null
        ? 0
        : (int) Math.min(Integer.MAX_VALUE, tree.count(first.key(), last.key()));
  }

  @Override
  public void clear() {
    if (low == null && high == null) {
      tree.clear();
      return;
    }
    for (Row row = after(null); row != null; row = after(null)) {
      row.remove();
    }
  }

  @Override
  public boolean isOrdered() {
    return true;
  }

  void destroy() {
    tree.destroy();
  }

  private boolean includes(Object key) {
    return !isBeyond(key, true, false) && !isBeyond(key, false, false);
  }

  private boolean isBeyond(Object key, boolean above, boolean mayTouch) {
    Object bound = above ? high : low;
    if (bound == null) {
      return false;
    }
    int order = above ? tree.compare(key, bound) : tree.compare(bound, key);
    return order > 0 || (order == 0 && !mayTouch && !(above ? highInclusive : lowInclusive));
  }

  /** Throws for a key that cannot be ordered, even where there is none to compare it with. */
  private void checkComparable(Object key) {
    tree.compare(requireNonNull(key, "key"), key);
  }

  private static IllegalArgumentException outside(Object key) {
    return new IllegalArgumentException(
        "The key " + key + " is outside this view's range. Use the whole map.");
  }

  private @Nullable Row row(@Nullable Place place) {
    return place == null ? null : new TreeRow(place);
  }

  private final class TreeRow implements Row {
    private final Place place;

    TreeRow(Place place) {
      this.place = place;
    }

    @Override
    public Object keySlot() {
      return place.key();
    }

    @Override
    public @Nullable Object valueSlot() {
      return place.valueSlot();
    }

    @Override
    public Object bookmark() {
      return place.key();
    }

    @Override
    public void replaceValue(@Nullable Object handle) {
      place.replaceValue(handle);
    }

    @Override
    public void remove() {
      tree.remove(place.key());
    }
  }
}
