package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedObjectRemoval;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ListNode.Place;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import org.jspecify.annotations.Nullable;

/**
 * A list of any size, with logarithmic access by index and a cheap {@link #size}. Create it in a
 * transaction and hold it through a reference or a binding.
 *
 * <p>Elements are serializable, or managed objects, which it refers to and never removes; null is
 * refused. Getting, setting and appending at distant positions rarely conflict. An insert or
 * removal before the end moves the later indexes, and conflicts with other users of the list.
 *
 * <p>An iterator may be stored and used in later transactions. It throws {@code
 * ConcurrentModificationException} after an insert or removal in the bucket where it stands. A
 * {@link #subList} is good for one transaction.
 */
public class ScalableList<E> extends AbstractList<E> implements Serializable, ManagedObjectRemoval {
  private static final long serialVersionUID = 1;

  /** Darkstar's default, for games that name it. */
  public static final int DEFAULT_BRANCHING_FACTOR = 5;

  /** Darkstar's default, for games that name it. */
  public static final int DEFAULT_BUCKET_SIZE = 10;

  /** A million elements lie four branches deep with this, and eight with Darkstar's default. */
  private static final int WIDE_BRANCHING_FACTOR = 24;

  private final int branchingFactor;
  private final int bucketSize;
  private final ManagedReference<ListNode> root;

  /** Creates an empty list, whose tree is wider than {@link #DEFAULT_BRANCHING_FACTOR} gives. */
  public ScalableList() {
    this(WIDE_BRANCHING_FACTOR, DEFAULT_BUCKET_SIZE);
  }

  /**
   * Creates an empty list.
   *
   * @param branchingFactor the most children of a node in the list's tree, at least 2
   * @param bucketSize the most elements kept in one object, at least 1
   */
  public ScalableList(int branchingFactor, int bucketSize) {
    this(branchingFactor, bucketSize, List.of());
  }

  /** As {@link #ScalableList(int, int)}, and adds these elements in their order. */
  public ScalableList(int branchingFactor, int bucketSize, Collection<E> elements) {
    if (branchingFactor < 2) {
      throw new IllegalArgumentException(
          "branchingFactor is " + branchingFactor + ", but must be at least 2.");
    }
    if (bucketSize < 1) {
      throw new IllegalArgumentException(
          "bucketSize is " + bucketSize + ", but must be at least 1.");
    }
    checkStorable(elements);
    // Splitting three children leaves a branch of one, and the tree could grow a level per insert.
    this.branchingFactor = Math.max(3, branchingFactor);
    this.bucketSize = bucketSize;
    root = Part.reference(ListNode.newRoot());
    for (E element : elements) {
      insertAt(end(), element);
    }
  }

  @Override
  public E get(int index) {
    return Slots.element(elementAt(index).slot());
  }

  @Override
  public E set(int index, Object element) {
    Slots.checkSerializable(requireNonNull(element, "element"));
    Place place = elementAt(index);
    E old = Slots.element(place.slot());
    place.replace(Slots.handleOf(element));
    return old;
  }

  @Override
  public boolean add(E element) {
    insertAt(end(), element);
    return true;
  }

  @Override
  public void add(int index, E element) {
    insertAt(gapAt(index), element);
  }

  @Override
  public boolean addAll(Collection<? extends E> elements) {
    return addAll(size(), elements);
  }

  @Override
  public boolean addAll(int index, Collection<? extends E> elements) {
    // A copy, as the argument may be this list.
    var copy = new ArrayList<E>(elements);
    checkStorable(copy);
    return super.addAll(index, copy);
  }

  @Override
  public E remove(int index) {
    Place place = elementAt(index);
    E old = Slots.element(place.slot());
    removeAt(place);
    return old;
  }

  @Override
  public boolean remove(@Nullable Object element) {
    int index = indexOf(element);
    if (index >= 0) {
      removeAt(elementAt(index));
    }
    return index >= 0;
  }

  @Override
  protected void removeRange(int fromIndex, int toIndex) {
    for (int index = toIndex - 1; index >= fromIndex; index--) {
      removeAt(elementAt(index));
    }
  }

  @Override
  public boolean contains(@Nullable Object element) {
    return indexOf(element) >= 0;
  }

  @Override
  public int indexOf(@Nullable Object element) {
    return search(element, true);
  }

  @Override
  public int lastIndexOf(@Nullable Object element) {
    return search(element, false);
  }

  @Override
  public int size() {
    return (int) Math.min(Integer.MAX_VALUE, root().size());
  }

  @Override
  public boolean isEmpty() {
    return !gapAt(0).hasElement();
  }

  /** Empties the list at once, at any size. Background tasks reclaim the storage. */
  @Override
  public void clear() {
    root().clear();
    modCount++;
  }

  @Override
  public Iterator<E> iterator() {
    return listIterator(0);
  }

  @Override
  public ListIterator<E> listIterator(int index) {
    return new ListCursor<>(this, gapAt(index));
  }

  @Override
  public void removingObject() {
    ListNode node = root();
    Reclaimer.reclaimContentOf(node);
    node.delete();
  }

  final ListNode root() {
    return root.get();
  }

  final Place gapAt(int index) {
    Place place = root().locate(index);
    if (place == null) {
      throw outOfBounds(index);
    }
    return place;
  }

  final void insertAt(Place place, E element) {
    Object slot = Slots.store(Slots.handleOf(requireNonNull(element, "element")));
    place.bucket().insert(place.offset(), slot, bucketSize, branchingFactor);
    modCount++;
  }

  final void removeAt(Place place) {
    place.bucket().removeAt(place.offset());
    modCount++;
  }

  private Place elementAt(int index) {
    Place place = gapAt(index);
    if (!place.hasElement()) {
      throw outOfBounds(index);
    }
    return place;
  }

  private Place end() {
    ListNode last = root().outerBucket(false);
    return new Place(last, last.length());
  }

  private int search(@Nullable Object element, boolean forwards) {
    ListNode bucket = element == null ? null : root().outerBucket(forwards);
    for (; bucket != null; bucket = bucket.adjacentBucket(forwards)) {
      for (int i = 0; i < bucket.length(); i++) {
        var place = new Place(bucket, forwards ? i : bucket.length() - 1 - i);
        if (Slots.holds(place.slot(), element)) {
          return place.index();
        }
      }
    }
    return -1;
  }

  private IndexOutOfBoundsException outOfBounds(int index) {
    return new IndexOutOfBoundsException(
        "Index " + index + " is outside a list of " + root().size() + " elements.");
  }

  private static void checkStorable(Collection<?> elements) {
    for (Object element : elements) {
      Slots.checkSerializable(requireNonNull(element, "element"));
    }
  }
}
