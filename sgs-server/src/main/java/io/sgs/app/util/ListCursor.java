package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedReference;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.util.ListNode.Place;
import java.io.Serializable;
import java.util.ConcurrentModificationException;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A list's iterator. It keeps to a place in a bucket, so changes to other buckets pass it by. */
final class ListCursor<E> implements ListIterator<E>, Serializable {
  private static final long serialVersionUID = 1;
  private static final int NONE = -1;

  private final ManagedReference<ScalableList<E>> list;
  private final long clears;
  private ManagedReference<ListNode> bucket;
  private long bucketChanges;
  private int offset;

  /** The offset, in the same bucket, of the element last returned. */
  private int returned = NONE;

  ListCursor(ScalableList<E> list, Place start) {
    this.list = AppContext.getDataManager().createReference(list);
    clears = list.root().changes();
    bucket = Part.reference(start.bucket());
    bucketChanges = start.bucket().changes();
    offset = start.offset();
  }

  // Both answer true for a changed bucket, so that a loop fails rather than ends early.

  @Override
  public boolean hasNext() {
    ListNode node = bucketIfUnchanged();
    return node == null || offset < node.length() || node.adjacentBucket(true) != null;
  }

  @Override
  public boolean hasPrevious() {
    ListNode node = bucketIfUnchanged();
    return node == null || offset > 0 || node.adjacentBucket(false) != null;
  }

  @Override
  public E next() {
    return Slots.element(step(true));
  }

  @Override
  public E previous() {
    return Slots.element(step(false));
  }

  /** Moves over one element and returns its slot. */
  @Nullable Object step(boolean forwards) {
    ListNode node = bucket();
    if (offset == (forwards ? node.length() : 0)) {
      node = node.adjacentBucket(forwards);
      if (node == null) {
        throw new NoSuchElementException();
      }
      moveTo(new Place(node, forwards ? 0 : node.length()));
    }
    returned = forwards ? offset : offset - 1;
    offset += forwards ? 1 : -1;
    return new Place(node, returned).slot();
  }

  @Override
  public int nextIndex() {
    return new Place(bucket(), offset).index();
  }

  @Override
  public int previousIndex() {
    return nextIndex() - 1;
  }

  @Override
  public void set(E element) {
    lastReturned().replace(Slots.handleOf(requireNonNull(element, "element")));
  }

  @Override
  public void remove() {
    Place place = lastReturned();
    int index = place.index();
    list.get().removeAt(place);
    moveTo(list.get().gapAt(index));
  }

  @Override
  public void add(E element) {
    var place = new Place(bucket(), offset);
    int index = place.index();
    list.get().insertAt(place, element);
    moveTo(list.get().gapAt(index + 1));
  }

  private void moveTo(Place place) {
    bucket = Part.reference(place.bucket());
    bucketChanges = place.bucket().changes();
    offset = place.offset();
    returned = NONE;
  }

  private Place lastReturned() {
    if (returned == NONE) {
      throw new IllegalStateException("Call next() or previous() first.");
    }
    return new Place(bucket(), returned);
  }

  private ListNode bucket() {
    ListNode node = bucketIfUnchanged();
    if (node == null) {
      throw new ConcurrentModificationException(
          "The list gained or lost an element close to this iterator. Start a new iterator.");
    }
    return node;
  }

  private @Nullable ListNode bucketIfUnchanged() {
    // A cleared list's buckets linger until they are reclaimed.
    if (list.get().root().changes() != clears) {
      return null;
    }
    try {
      ListNode node = bucket.get();
      return node.changes() == bucketChanges ? node : null;
    } catch (ObjectNotFoundException emptied) {
      return null;
    }
  }
}
