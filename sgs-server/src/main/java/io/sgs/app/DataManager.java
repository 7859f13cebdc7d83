package io.sgs.app;

import java.math.BigInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores, names and removes managed objects. Nothing is garbage collected: an object stays until it
 * is removed.
 *
 * <p>Methods that take an object throw {@code IllegalArgumentException} unless it is both a {@link
 * ManagedObject} and {@code Serializable}, and {@link ObjectNotFoundException} if it has been
 * removed.
 */
public interface DataManager {
  /**
   * Returns the object bound to a name.
   *
   * @throws NameNotBoundException if the name is unknown
   * @throws ObjectNotFoundException if its object has been removed
   */
  ManagedObject getBinding(String name);

  /** As {@link #getBinding}, with the hint that the object will change. */
  ManagedObject getBindingForUpdate(String name);

  /**
   * As {@link #getBinding}, but returns null if the name is unknown.
   *
   * @throws ClassCastException if its object is of another type
   */
  default <T> @Nullable T findBinding(String name, Class<T> type) {
    try {
      return type.cast(getBinding(name));
    } catch (NameNotBoundException unbound) {
      return null;
    }
  }

  /**
   * As {@link #findBinding}, but binds an unknown name to what {@code initial} makes. Of two
   * transactions that race to do so, one runs again and finds the other's object.
   */
  default <T extends ManagedObject> T findOrCreateBinding(
      String name, Class<T> type, Supplier<? extends T> initial) {
    T object = findBinding(name, type);
    if (object == null) {
      object = initial.get();
      setBinding(name, object);
    }
    return object;
  }

  /** Binds a name, replacing any earlier binding, and stores the object if it is new. */
  void setBinding(String name, Object object);

  /**
   * Removes a name and keeps its object.
   *
   * @throws NameNotBoundException if the name is unknown
   */
  void removeBinding(String name);

  /**
   * Returns the least bound name above {@code name} in UTF-8 order, or null at the end. Null starts
   * at the beginning.
   */
  @Nullable String nextBoundName(@Nullable String name);

  /**
   * Removes an object and keeps its names. Removing a session disconnects it; removing a channel
   * closes it.
   */
  void removeObject(Object object);

  /** Hints that the object will change. Changes are saved with or without it. */
  void markForUpdate(Object object);

  /** Returns a reference to the object, storing it if it is new. */
  <T> ManagedReference<T> createReference(T object);

  /** Returns the object's id, storing it if it is new. */
  BigInteger getObjectId(Object object);
}
