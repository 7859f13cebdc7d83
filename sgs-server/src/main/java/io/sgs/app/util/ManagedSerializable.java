package io.sgs.app.util;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A managed object that holds one plain value, or null. Equality and hash follow the value. */
public class ManagedSerializable<T> implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  private @Nullable T object;

  /**
   * Boxes a value.
   *
   * @throws IllegalArgumentException if it is a managed object, or not serializable
   */
  public ManagedSerializable(@Nullable T object) {
    checkPlain(object);
    this.object = object;
  }

  /** Returns the value. Changes made to it in place are saved. */
  public @Nullable T get() {
    return object;
  }

  /**
   * Replaces the value and marks this box for update.
   *
   * @throws IllegalArgumentException if it is a managed object, or not serializable
   */
  public void set(@Nullable T object) {
    checkPlain(object);
    AppContext.getDataManager().markForUpdate(this);
    this.object = object;
  }

  private static void checkPlain(@Nullable Object object) {
    if (object instanceof ManagedObject) {
      throw new IllegalArgumentException(
          object.getClass().getName()
              + " is a managed object already. Keep a ManagedReference to it instead.");
    }
    Slots.checkSerializable(object);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ManagedSerializable<?> that && Objects.equals(object, that.object);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(object);
  }

  @Override
  public String toString() {
    return "ManagedSerializable[" + object + "]";
  }
}
