package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes one graph in the fast form, running none of the game's code. Every method answers false on
 * meeting anything that it does not fully understand, faults included: java.io then starts afresh,
 * and is the one to report them.
 */
@SuppressWarnings("ReferenceEquality")
final class FastWriter {
  private final Output out;
  private final ClassTable classes;
  private final Object root;
  private final SeenObjects seen;

  /**
   * The records and immutable collections being written, which a reader could not point back to.
   */
  private @Nullable BitSet unfinished;

  private FastWriter(Output out, ClassTable classes, Object root) {
    this.out = out;
    this.classes = classes;
    this.root = root;
    seen = new SeenObjects(root);
  }

  static boolean write(Object root, LocalClass local, Output out, ClassTable classes)
      throws IOException, IllegalAccessException {
    var writer = new FastWriter(out, classes, root);
    return (root instanceof ObjectReference || root instanceof Enum)
        ? writer.writeValue(root, 1)
        : writer.writeNew(root, local, 1);
  }

  @SuppressWarnings("EnumOrdinal") // The class description lists the names in this order.
  private boolean writeValue(@Nullable Object value, int depth)
      throws IOException, IllegalAccessException {
    if (value == null) {
      out.write(Tag.NULL);
      return true;
    }
    if (value instanceof ObjectReference<?> reference) {
      out.write(Tag.REFERENCE);
      out.writeUnsigned(reference.id());
      return true;
    }
    if (value instanceof String text) {
      int number = seen.findOrAdd(text);
      if (number >= 0) {
        return writeSeen(number);
      }
      out.write(Leaf.STRING.tag);
      out.writeString(text);
      return true;
    }
    if (value instanceof Enum<?> constant) {
      LocalClass local = classes.local(constant.getDeclaringClass());
      writeClass(local);
      out.writeUnsigned(constant.ordinal());
      return !local.managed || value == root;
    }
    LocalClass local = classes.local(value.getClass());
    if (local.leaf == null || local.leaf.hasIdentity) {
      int number = seen.findOrAdd(value);
      if (number >= 0) {
        return writeSeen(number);
      }
    }
    return !local.managed && depth <= Serializer.MAX_DEPTH && writeNew(value, local, depth);
  }

  private boolean writeSeen(int number) {
    out.write(Tag.SEEN);
    out.writeUnsigned(number);
    return unfinished == null || !unfinished.get(number);
  }

  private boolean writeNew(Object value, LocalClass local, int depth)
      throws IOException, IllegalAccessException {
    Layout layout = local.layout;
    if (layout != null) {
      writeClass(local);
      if (layout.defaults == null) {
        return writeFields(value, layout, depth + 1);
      }
      int number = markUnfinished();
      return writeFields(value, layout, depth + 1) && markFinished(number);
    }
    if (local.leaf != null) {
      local.leaf.write(value, out);
      return true;
    }
    if (local.container != null) {
      Container container = local.container.refine(value);
      return container != null && writeContainer(value, container, depth + 1);
    }
    if (value instanceof Object[] array) {
      writeClass(local);
      out.writeUnsigned(array.length);
      for (Object element : array) {
        if (!writeValue(element, depth + 1)) {
          return false;
        }
      }
      return true;
    }
    return false;
  }

  private boolean writeFields(Object object, Layout layout, int depth)
      throws IOException, IllegalAccessException {
    for (Layout.Slot slot : layout.slots) {
      Field field = requireNonNull(slot.field());
      switch (slot.code()) {
        case 'Z' -> out.write(field.getBoolean(object) ? 1 : 0);
        case 'B' -> out.write(field.getByte(object));
        case 'S' -> out.writeShort(field.getShort(object));
        case 'C' -> out.writeShort(field.getChar(object));
        case 'I' -> out.writeSigned(field.getInt(object));
        case 'J' -> out.writeSigned(field.getLong(object));
        case 'F' -> out.writeInt(Float.floatToIntBits(field.getFloat(object)));
        case 'D' -> out.writeLong(Double.doubleToLongBits(field.getDouble(object)));
        default -> {
          if (!writeValue(field.get(object), depth)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private boolean writeContainer(Object value, Container container, int depth)
      throws IOException, IllegalAccessException {
    out.write(container.tag);
    if (container.hasEnumType()) {
      Class<?> enumType = Container.enumType(value);
      if (enumType == null) {
        return false;
      }
      out.writeUnsigned(classes.idOf(classes.local(enumType)));
    }
    int number = container.isImmutable() ? markUnfinished() : -1;
    boolean written =
        container.isMap()
            ? writeEntries((Map<?, ?>) value, depth)
            : writeElements((Collection<?>) value, depth);
    return written && (number < 0 || markFinished(number));
  }

  private boolean writeElements(Collection<?> elements, int depth)
      throws IOException, IllegalAccessException {
    int left = elements.size();
    out.writeUnsigned(left);
    for (Object element : elements) {
      if (!writeValue(element, depth)) {
        return false;
      }
      left--;
    }
    return left == 0;
  }

  private boolean writeEntries(Map<?, ?> map, int depth)
      throws IOException, IllegalAccessException {
    int left = map.size();
    out.writeUnsigned(left);
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (!writeValue(entry.getKey(), depth) || !writeValue(entry.getValue(), depth)) {
        return false;
      }
      left--;
    }
    // A count that is off, as when another thread changes the map, must never be stored.
    return left == 0;
  }

  private void writeClass(LocalClass local) throws IOException {
    out.writeUnsigned((long) Tag.CLASS_BASE + classes.idOf(local));
  }

  private int markUnfinished() {
    if (unfinished == null) {
      unfinished = new BitSet();
    }
    int number = seen.lastNumber();
    unfinished.set(number);
    return number;
  }

  private boolean markFinished(int number) {
    requireNonNull(unfinished).clear(number);
    return true;
  }
}
