package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObjectRemoval;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.HashTrie.Place;
import io.sgs.app.util.Slots.Pointer;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import org.jspecify.annotations.Nullable;

/**
 * A deque of any size whose two ends can be worked at once. Create it in a transaction and hold it
 * through a reference or a binding.
 *
 * <p>Elements are serializable, or managed objects, which it refers to and never removes; null is
 * refused. {@code contains} and removal by value go through a hash index, so they need elements
 * whose {@code equals} and {@code hashCode} give the same answers after a restart.
 *
 * <p>{@link #size} visits the whole index. An iterator may be stored and used in later
 * transactions; it throws {@code ConcurrentModificationException} if its next element has been
 * taken out. A deque equals only itself.
 */
public class ScalableDeque<E> extends AbstractCollection<E>
    implements Deque<E>, Serializable, ManagedObjectRemoval {
  private static final long serialVersionUID = 1;

  private static final long MIDDLE_SERIAL = 1L << 62;

  private final ManagedReference<DequeLink> front;
  private final ManagedReference<DequeLink> back;

  /** Owns the links, each filed under its element's hash and its serial. */
  private final HashTrie index;

  private long clears;

  /** Creates an empty deque. */
  public ScalableDeque() {
    this(List.of());
  }

  /** Creates a deque of these elements, in their order. */
  public ScalableDeque(Collection<? extends E> elements) {
    for (E element : elements) {
      Slots.checkSerializable(requireNonNull(element, "element"));
    }
    index = new HashTrie(HashTrie.DEFAULT_CONCURRENCY);
    front = Part.reference(new DequeLink(null, 0, MIDDLE_SERIAL));
    back = Part.reference(new DequeLink(null, 0, MIDDLE_SERIAL));
    DequeLink.join(front.get(), back.get());
    for (E element : elements) {
      link(element, false);
    }
  }

  @Override
  public void addFirst(E element) {
    link(element, true);
  }

  @Override
  public void addLast(E element) {
    link(element, false);
  }

  @Override
  public boolean offerFirst(E element) {
    addFirst(element);
    return true;
  }

  @Override
  public boolean offerLast(E element) {
    addLast(element);
    return true;
  }

  @Override
  public boolean add(E element) {
    return offerLast(element);
  }

  @Override
  public boolean addAll(Collection<? extends E> elements) {
    // A copy, as the argument may be this deque.
    return super.addAll(new ArrayList<>(elements));
  }

  @Override
  public boolean offer(E element) {
    return offerLast(element);
  }

  @Override
  public void push(E element) {
    addFirst(element);
  }

  /**
   * {@inheritDoc}
   *
   * @throws io.sgs.app.ObjectNotFoundException if the element is a managed object that has been
   *     removed. It is taken out all the same, so a caller that catches this can go on to the next.
   */
  @Override
  public @Nullable E pollFirst() {
    return take(true);
  }

  /** As {@link #pollFirst}, at the other end. */
  @Override
  public @Nullable E pollLast() {
    return take(false);
  }

  @Override
  public @Nullable E poll() {
    return pollFirst();
  }

  @Override
  public E removeFirst() {
    return present(pollFirst());
  }

  @Override
  public E removeLast() {
    return present(pollLast());
  }

  @Override
  public E remove() {
    return removeFirst();
  }

  @Override
  public boolean remove(Object element) {
    return removeFirstOccurrence(element);
  }

  @Override
  public E pop() {
    return removeFirst();
  }

  @Override
  public @Nullable E peekFirst() {
    return Slots.element(end(true).slot);
  }

  @Override
  public @Nullable E peekLast() {
    return Slots.element(end(false).slot);
  }

  @Override
  public @Nullable E peek() {
    return peekFirst();
  }

  @Override
  public E getFirst() {
    return present(peekFirst());
  }

  @Override
  public E getLast() {
    return present(peekLast());
  }

  @Override
  public E element() {
    return getFirst();
  }

  @Override
  public boolean contains(@Nullable Object element) {
    return element != null && find(element, true) != null;
  }

  @Override
  public boolean removeFirstOccurrence(Object element) {
    return removeOccurrence(element, true);
  }

  @Override
  public boolean removeLastOccurrence(Object element) {
    return removeOccurrence(element, false);
  }

  /** Removes every element that equals this one, and returns whether there was any. */
  public boolean removeAllOccurrences(Object element) {
    boolean changed = false;
    while (removeOccurrence(element, true)) {
      changed = true;
    }
    return changed;
  }

  /** Counts the elements, by visiting the whole index. */
  @Override
  public int size() {
    return index.size();
  }

  @Override
  public boolean isEmpty() {
    return following(front.get(), true) == null;
  }

  /** Empties the deque at once, at any size. Background tasks reclaim the storage. */
  @Override
  public void clear() {
    AppContext.getDataManager().markForUpdate(this);
    clears++;
    index.clear();
    DequeLink.join(front.get(), back.get());
  }

  @Override
  public Iterator<E> iterator() {
    return new DequeIterator<>(this, true);
  }

  @Override
  public Iterator<E> descendingIterator() {
    return new DequeIterator<>(this, false);
  }

  @Override
  public Spliterator<E> spliterator() {
    return Spliterators.spliteratorUnknownSize(
        iterator(), Spliterator.ORDERED | Spliterator.NONNULL);
  }

  @Override
  public void removingObject() {
    index.destroy();
    front.get().delete();
    back.get().delete();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScalableDeque<?> that && front.equals(that.front);
  }

  @Override
  public int hashCode() {
    return front.hashCode();
  }

  final long clears() {
    return clears;
  }

  final DequeLink marker(boolean atFront) {
    return (atFront ? front : back).get();
  }

  /** Returns the next element's link, or null. It does not read the far marker, which is busy. */
  final @Nullable ManagedReference<DequeLink> following(DequeLink link, boolean forwards) {
    ManagedReference<DequeLink> neighbour = link.neighbour(forwards);
    return neighbour.equals(forwards ? back : front) ? null : neighbour;
  }

  final void unlink(DequeLink link) {
    DequeLink.join(link.neighbour(false).get(), link.neighbour(true).get());
    Slots.release(link.slot);
    index.remove(link.hash, link.serial);
  }

  private void link(E element, boolean atFront) {
    long hash = StableHash.of(requireNonNull(element, "element"));
    DequeLink marker = marker(atFront);
    DequeLink neighbour = end(atFront);
    Object slot = Slots.store(Slots.handleOf(element));
    marker.markChanged();
    marker.serial += atFront ? -1 : 1;
    var link = new DequeLink(slot, hash, marker.serial);
    DequeLink.join(atFront ? marker : neighbour, link);
    DequeLink.join(link, atFront ? neighbour : marker);
    index.insert(hash, link.serial, new Pointer(Part.reference(link), true), null);
  }

  /** Returns the link at one end; in an empty deque, the other end's marker. */
  private DequeLink end(boolean atFront) {
    return marker(atFront).neighbour(atFront).get();
  }

  private @Nullable E take(boolean atFront) {
    DequeLink link = end(atFront);
    if (link.isMarker()) {
      return null;
    }
    Object handle = Slots.handleIn(link.slot);
    unlink(link);
    return Slots.element(handle);
  }

  private boolean removeOccurrence(Object element, boolean first) {
    DequeLink link = find(requireNonNull(element, "element"), first);
    if (link != null) {
      unlink(link);
    }
    return link != null;
  }

  private @Nullable DequeLink find(Object element, boolean first) {
    long hash = StableHash.of(element);
    Place place = index.withHash(hash, first ? 0 : Long.MAX_VALUE, first);
    while (place != null) {
      var link = (DequeLink) ((Pointer) requireNonNull(place.keySlot())).target.get();
      if (Slots.holds(link.slot, element)) {
        return link;
      }
      place = index.withHash(hash, place.serial() + (first ? 1 : -1), first);
    }
    return null;
  }

  private E present(@Nullable E element) {
    if (element == null) {
      throw new NoSuchElementException("The deque is empty.");
    }
    return element;
  }
}
