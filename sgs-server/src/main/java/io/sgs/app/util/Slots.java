package io.sgs.app.util;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.ObjectNotFoundException;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * How a node keeps an element. An element passes through three forms:
 *
 *   element  what the game gave
 *   handle   the element if it is plain, a Pointer to it if it is managed; safe in any stored field
 *   slot     the handle if it is small and immutable, else a Pointer to a Box that holds the handle
 *
 * Boxes keep nodes small, and let an element change without a conflict with its neighbours.
 * Replacing an element always leaves it in a box, so only the first replacement writes the node.
 */
final class Slots {
  private static final int MAX_INLINE_CHARS = 64;

  private Slots() {}

  static final class Pointer implements Serializable {
    private static final long serialVersionUID = 1;

    final ManagedReference<?> target;

    /** Whether the target is a part of the collection, rather than the game's object. */
    final boolean owned;

    Pointer(ManagedReference<?> target, boolean owned) {
      this.target = target;
      this.owned = owned;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Pointer that && target.equals(that.target);
    }

    @Override
    public int hashCode() {
      return target.hashCode();
    }
  }

  private static final class Box implements Part {
    private static final long serialVersionUID = 1;

    @Nullable Object handle;

    Box(@Nullable Object handle) {
      this.handle = handle;
    }

    @Override
    public void forEachOwned(Consumer<ManagedReference<?>> action) {}
  }

  static void checkSerializable(@Nullable Object element) {
    if (element != null && !(element instanceof Serializable)) {
      throw new IllegalArgumentException(
          element.getClass().getName() + " cannot be stored. Make it implement Serializable.");
    }
  }

  /** Throws for an element that cannot be stored, so call it before changing anything. */
  static @Nullable Object handleOf(@Nullable Object element) {
    checkSerializable(element);
    return element instanceof ManagedObject
        ? new Pointer(AppContext.getDataManager().createReference(element), false)
        : element;
  }

  /** Makes a slot, which must be released in the end. */
  static @Nullable Object store(@Nullable Object handle) {
    return isSmallAndImmutable(handle) ? handle : boxed(handle);
  }

  /** Returns the slot's handle, which stays good after the slot is released. */
  static @Nullable Object handleIn(@Nullable Object slot) {
    Box box = boxIn(slot);
    return box == null ? slot : box.handle;
  }

  /**
   * Returns the element in a slot or behind a handle.
   *
   * @throws ObjectNotFoundException if it is a managed object that has been removed
   */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  static <E> E element(@Nullable Object slot) {
    Object handle = handleIn(slot);
    return (E) (handle instanceof Pointer pointer ? pointer.target.get() : handle);
  }

  /** Whether the slot's element equals {@code wanted}. A removed managed object equals nothing. */
  static boolean holds(@Nullable Object slot, @Nullable Object wanted) {
    Object element;
    try {
      element = element(slot);
    } catch (ObjectNotFoundException removed) {
      return false;
    }
    return Objects.equals(wanted, element);
  }

  /** Replaces the element in {@code slots[index]}, an array that belongs to {@code node}. */
  static void replace(Part node, @Nullable Object[] slots, int index, @Nullable Object handle) {
    Box box = boxIn(slots[index]);
    if (box != null) {
      box.markChanged();
      box.handle = handle;
    } else if (!Objects.equals(slots[index], handle)) {
      node.markChanged();
      slots[index] = boxed(handle);
    }
  }

  static void release(@Nullable Object slot) {
    if (slot instanceof Pointer pointer && pointer.owned) {
      ((Part) pointer.target.get()).delete();
    }
  }

  static void forEachOwned(@Nullable Object[] slots, Consumer<ManagedReference<?>> action) {
    for (Object slot : slots) {
      if (slot instanceof Pointer pointer && pointer.owned) {
        action.accept(pointer.target);
      }
    }
  }

  private static Pointer boxed(@Nullable Object handle) {
    return new Pointer(Part.reference(new Box(handle)), true);
  }

  private static @Nullable Box boxIn(@Nullable Object slot) {
    return slot instanceof Pointer pointer && pointer.owned ? (Box) pointer.target.get() : null;
  }

  private static boolean isSmallAndImmutable(@Nullable Object handle) {
    return handle == null
        || (handle instanceof String text && text.length() <= MAX_INLINE_CHARS)
        || handle instanceof Integer
        || handle instanceof Long
        || handle instanceof Pointer
        || handle instanceof ManagedReference
        || handle instanceof Enum
        || handle instanceof Boolean
        || handle instanceof Double
        || handle instanceof Float
        || handle instanceof Short
        || handle instanceof Byte
        || handle instanceof Character
        || handle instanceof UUID
        || (handle instanceof BigInteger number && number.bitLength() < Long.SIZE);
  }
}
