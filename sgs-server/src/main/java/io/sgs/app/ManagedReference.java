package io.sgs.app;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A storable pointer to a managed object. References are equal when they name the same object, and
 * their hash survives restarts, so they work as keys.
 */
public interface ManagedReference<T> {
  /**
   * Returns this transaction's copy of the object.
   *
   * @throws ObjectNotFoundException if it has been removed
   * @throws TransactionNotActiveException if this reference was kept from an earlier transaction
   */
  T get();

  /** As {@link #get}, with the hint that the object will change. */
  T getForUpdate();

  /** The object's id: non-negative, fits a {@code long}, never changes. Loads nothing. */
  BigInteger getId();

  @Override
  boolean equals(@Nullable Object object);

  @Override
  int hashCode();
}
