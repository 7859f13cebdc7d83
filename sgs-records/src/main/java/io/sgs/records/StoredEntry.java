package io.sgs.records;

import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * One key's value. Stored.
 *
 * <p>The engine's {@code MirroredEntries} asks it for its forbidden nulls, at a boot and in {@code
 * sgs store check}. A JDK interface carries the question, because neither side may link to the
 * other.
 */
final class StoredEntry implements ManagedObject, Serializable, Supplier<Set<String>> {
  private static final long serialVersionUID = 1;

  Object value;

  StoredEntry(Object value) {
    this.value = value;
  }

  /** The components that have a null which the present records do not allow. */
  @Override
  public Set<String> get() {
    var places = new TreeSet<String>();
    RecordShape.of(value.getClass()).findNulls(value, places);
    return places;
  }
}
