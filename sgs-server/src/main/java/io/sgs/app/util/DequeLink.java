package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One element of a deque, or one of the two markers that stand before and after them all. */
final class DequeLink implements Part {
  private static final long serialVersionUID = 1;

  /** The element's slot; null in a marker. */
  final @Nullable Object slot;

  final long hash;

  /** Rises from front to back, and is never reused. A marker holds the last that it gave out. */
  long serial;

  private @Nullable ManagedReference<DequeLink> previous;
  private @Nullable ManagedReference<DequeLink> next;

  DequeLink(@Nullable Object slot, long hash, long serial) {
    this.slot = slot;
    this.hash = hash;
    this.serial = serial;
  }

  boolean isMarker() {
    return slot == null;
  }

  ManagedReference<DequeLink> neighbour(boolean forwards) {
    return requireNonNull(forwards ? next : previous);
  }

  static void join(DequeLink first, DequeLink second) {
    first.markChanged();
    second.markChanged();
    first.next = Part.reference(second);
    second.previous = Part.reference(first);
  }

  @Override
  public void forEachOwned(Consumer<ManagedReference<?>> action) {
    Slots.forEachOwned(new @Nullable Object[] {slot}, action);
  }
}
