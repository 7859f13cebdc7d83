package io.sgs.app.util;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedReference;
import io.sgs.app.ObjectNotFoundException;
import java.io.Serializable;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Walks a deque's links in either direction. */
final class DequeIterator<E> implements Iterator<E>, Serializable {
  private static final long serialVersionUID = 1;

  private final ManagedReference<ScalableDeque<E>> deque;
  private final boolean forwards;
  private final long clears;

  /** Null at the end. */
  private @Nullable ManagedReference<DequeLink> next;

  private @Nullable ManagedReference<DequeLink> last;

  DequeIterator(ScalableDeque<E> deque, boolean forwards) {
    this.deque = AppContext.getDataManager().createReference(deque);
    this.forwards = forwards;
    clears = deque.clears();
    next = deque.following(deque.marker(forwards), forwards);
  }

  @Override
  public boolean hasNext() {
    return next != null;
  }

  @Override
  public E next() {
    if (next == null) {
      throw new NoSuchElementException();
    }
    DequeLink link = ifStillLinked(next);
    if (link == null) {
      throw new ConcurrentModificationException(
          "The iterator's next element has left the deque. Start a new iterator.");
    }
    last = next;
    next = deque.get().following(link, forwards);
    return Slots.element(link.slot);
  }

  @Override
  public void remove() {
    if (last == null) {
      throw new IllegalStateException("Call next() before each remove().");
    }
    DequeLink link = ifStillLinked(last);
    last = null;
    if (link != null) {
      deque.get().unlink(link);
    }
  }

  private @Nullable DequeLink ifStillLinked(ManagedReference<DequeLink> link) {
    // A cleared deque's links linger until they are reclaimed.
    if (deque.get().clears() != clears) {
      return null;
    }
    try {
      return link.get();
    } catch (ObjectNotFoundException removed) {
      return null;
    }
  }
}
