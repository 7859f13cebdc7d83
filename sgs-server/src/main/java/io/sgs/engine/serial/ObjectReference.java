package io.sgs.engine.serial;

import io.sgs.app.ManagedReference;
import io.sgs.app.TransactionNotActiveException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The engine's {@link ManagedReference}: an object id, bound to one transaction. */
public final class ObjectReference<T> implements ManagedReference<T>, Serializable {
  private static final long serialVersionUID = 1;

  // The java.io form stores this class with no description, so its stored fields can never change.
  private final long id;
  private transient @Nullable ObjectSource source;

  public ObjectReference(long id, ObjectSource source) {
    this.id = id;
    this.source = source;
  }

  public long id() {
    return id;
  }

  @Override
  @SuppressWarnings("unchecked")
  public T get() {
    if (source == null) {
      throw new TransactionNotActiveException(
          ("The reference to object %d was copied through the game's own ObjectInputStream, so it"
                  + " belongs to no transaction. java.io copies neither a reference's target nor a"
                  + " scalable collection's entries. Assign the reference, or use a copy"
                  + " constructor, such as new ScalableHashMap<>(original).")
              .formatted(id));
    }
    return (T) source.get(id);
  }

  @Override
  public T getForUpdate() {
    return get();
  }

  @Override
  public BigInteger getId() {
    return BigInteger.valueOf(id);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof ObjectReference<?> other && id == other.id;
  }

  /** Stored hash tables depend on this value, so it can never change. */
  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public String toString() {
    return "ManagedReference[" + id + "]";
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    if (in instanceof JavaIoReader reader) {
      source = reader.source();
      source.sawReference(id);
    }
  }
}
