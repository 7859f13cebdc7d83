package io.sgs.engine.serial;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The types that the parsers make of stored bytes. A value is one of these, null, or the JDK's own
 * object for a {@link Leaf}. Values may form cycles, so they are compared by identity alone.
 */
final class Values {
  private Values() {}

  /** An entry of the catalog. */
  record Described(int id, ClassDescription description) {
    String name() {
      return description.name();
    }
  }

  record Link(long objectId) {}

  record Constant(Described type, String name) {}

  record ClassLiteral(String name, @Nullable Described type) {}

  /** An array of objects. */
  record Elements(Described type, List<@Nullable Object> items) {}

  /** A collection of the fast form. A map's keys and values alternate. */
  record Contents(Container kind, @Nullable Described enumType, List<@Nullable Object> items) {}

  /** An object, with a level for each serializable class of its chain, superclass first. */
  record Instance(String className, List<Level> levels) {}

  /**
   * The data that one class of a chain wrote.
   *
   * @param fields in described order, or none if its {@code writeObject} left them out
   * @param custom what its hook wrote besides: values and {@link Block}s
   */
  record Level(Described type, List<@Nullable Object> fields, List<@Nullable Object> custom) {}

  /** Primitives that a hook wrote, whose meaning only it knows. */
  @SuppressWarnings("ArrayRecordComponent")
  record Block(byte[] bytes) {}
}
