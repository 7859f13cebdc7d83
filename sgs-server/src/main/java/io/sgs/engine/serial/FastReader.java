package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.StreamCorruptedException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one graph that {@link FastWriter} wrote. */
@SuppressWarnings("ReferenceEquality")
final class FastReader {
  private static final @Nullable Object[] NONE = {};

  /** A class has changed in a way that is java.io's to rule on. */
  static final class NeedsJavaIo extends Exception {
    private static final long serialVersionUID = 1;

    NeedsJavaIo() {
      super(null, null, false, false);
    }
  }

  private final Input in;
  private final ClassTable classes;
  private final ObjectSource source;

  // The objects whose identity is kept, by number. The first is apart so that most need no array.
  private @Nullable Object first;
  private @Nullable Object[] others = NONE;
  private int count;

  private boolean exact = true;
  private boolean immutable = true;

  FastReader(byte[] bytes, ClassTable classes, ObjectSource source) {
    in = new Input(bytes);
    this.classes = classes;
    this.source = source;
  }

  @Nullable Object read() throws IOException, ReflectiveOperationException, NeedsJavaIo {
    Object root = readValue();
    in.expectEnd();
    return root;
  }

  /** Whether writing what was read would give the same bytes again. */
  boolean isExact() {
    return exact;
  }

  /** Whether nothing that was read has a stored part that code could change. */
  boolean isImmutable() {
    return immutable;
  }

  private @Nullable Object readValue()
      throws IOException, ReflectiveOperationException, NeedsJavaIo {
    int tag = in.readIndex();
    if (tag >= Tag.CLASS_BASE) {
      return readInstance(stored(tag - Tag.CLASS_BASE));
    }
    if (tag == Tag.NULL) {
      return null;
    }
    if (tag == Tag.REFERENCE) {
      long id = in.readUnsigned();
      source.sawReference(id);
      return new ObjectReference<>(id, source);
    }
    if (tag == Tag.SEEN) {
      return seen(in.readIndex());
    }
    Leaf leaf = Leaf.withTag(tag);
    if (leaf != null) {
      Object value = leaf == Leaf.STRING ? in.readString() : leaf.read(in);
      if (leaf.hasIdentity) {
        add(value);
        immutable &= leaf == Leaf.STRING;
      }
      return value;
    }
    Container container = Container.withTag(tag);
    if (container == null) {
      throw new StreamCorruptedException("unknown tag " + tag);
    }
    return readContainer(container);
  }

  private StoredClass stored(int id) throws IOException {
    StoredClass stored = classes.stored(id);
    exact &= stored.current();
    return stored;
  }

  private Object readInstance(StoredClass stored)
      throws IOException, ReflectiveOperationException, NeedsJavaIo {
    Layout layout = stored.layout();
    if (layout != null) {
      immutable &= layout.allFinal;
      return layout.defaults == null ? readObject(layout) : readRecord(layout, layout.defaults);
    }
    if (!stored.constants().isEmpty()) {
      Object constant = stored.constants().get(in.readIndex());
      if (constant != null) {
        return constant;
      }
    } else if (stored.type() != null && stored.type().isArray()) {
      Class<?> component = stored.type().getComponentType();
      var array = (Object[]) Array.newInstance(component, in.readCount(1));
      add(array);
      immutable = false;
      readInto(array);
      return array;
    }
    throw new NeedsJavaIo();
  }

  private Object readObject(Layout layout)
      throws IOException, ReflectiveOperationException, NeedsJavaIo {
    Object object = layout.constructor.newInstance(NONE);
    int number = add(object);
    for (Layout.Slot slot : layout.slots) {
      Field field = slot.field();
      if (field == null) {
        readBoxed(slot.code());
        continue;
      }
      switch (slot.code()) {
        case 'Z' -> field.setBoolean(object, in.readByte() != 0);
        case 'B' -> field.setByte(object, in.readByte());
        case 'S' -> field.setShort(object, in.readShort());
        case 'C' -> field.setChar(object, (char) in.readShort());
        case 'I' -> field.setInt(object, (int) in.readSigned());
        case 'J' -> field.setLong(object, in.readSigned());
        case 'F' -> field.setFloat(object, Float.intBitsToFloat(in.readInt()));
        case 'D' -> field.setDouble(object, Double.longBitsToDouble(in.readLong()));
        default -> field.set(object, readValue());
      }
    }
    if (layout.singleton != null) {
      object = layout.singleton.get(null);
      set(number, object);
      exact &= layout.slots.length == 0; // This build may give its inherited fields other values.
    }
    return object;
  }

  private Object readRecord(Layout layout, @Nullable Object[] defaults)
      throws IOException, ReflectiveOperationException, NeedsJavaIo {
    int number = add(null);
    @Nullable Object[] arguments = defaults.clone();
    for (Layout.Slot slot : layout.slots) {
      Object value = readBoxed(slot.code());
      if (slot.field() != null) {
        arguments[slot.argument()] = value;
      }
    }
    Object record = layout.constructor.newInstance(arguments);
    set(number, record);
    // The constructor may have copied or corrected its arguments.
    for (int i = 0; exact && i < layout.slots.length; i++) {
      Layout.Slot slot = layout.slots[i];
      Field field = requireNonNull(slot.field());
      Object given = arguments[slot.argument()];
      Object kept = field.get(record);
      exact = kept == given || (field.getType().isPrimitive() && kept.equals(given));
    }
    return record;
  }

  private @Nullable Object readBoxed(char code)
      throws IOException, ReflectiveOperationException, NeedsJavaIo {
    Leaf box = Leaf.boxOf(code);
    return box != null ? box.read(in) : readValue();
  }

  private Object readContainer(Container container)
      throws IOException, ReflectiveOperationException, NeedsJavaIo {
    Class<?> enumType = null;
    if (container.hasEnumType()) {
      enumType = stored(in.readIndex()).type();
      if (enumType == null || !enumType.isEnum()) {
        throw new NeedsJavaIo();
      }
    }
    immutable &= container.isImmutable();
    int stride = container.isMap() ? 2 : 1;
    int size = in.readCount(stride);
    if (container == Container.ARRAY_LIST) {
      return readArrayList(size);
    }
    Object instance = container.isImmutable() ? null : container.create(size, enumType);
    int number = add(instance);
    @Nullable Object[] contents = new Object[size * stride];
    if (instance == null) {
      readInto(contents);
      instance = container.build(contents);
      set(number, instance);
    } else {
      // Entry by entry, as java.io does, for the sake of contents that look at their container.
      for (int i = 0; i < contents.length; i += stride) {
        contents[i] = readValue();
        contents[i + stride - 1] = stride == 2 ? readValue() : contents[i];
        container.add(instance, contents[i], contents[i + stride - 1]);
      }
    }
    if (exact && !container.isSequence()) {
      Set<?> keys = stride == 2 ? ((Map<?, ?>) instance).keySet() : (Set<?>) instance;
      exact = keys.size() == size && isInOrder(keys, contents, stride);
    }
    return instance;
  }

  private Object readArrayList(int size)
      throws IOException, ReflectiveOperationException, NeedsJavaIo {
    var list = new ArrayList<@Nullable Object>(size);
    add(list);
    for (int i = 0; i < size; i++) {
      list.add(readValue());
    }
    return list;
  }

  private void readInto(@Nullable Object[] array)
      throws IOException, ReflectiveOperationException, NeedsJavaIo {
    for (int i = 0; i < array.length; i++) {
      array[i] = readValue();
    }
  }

  /** A table's order depends on its capacity, and on hashes that may be new with each copy. */
  private static boolean isInOrder(Set<?> keys, @Nullable Object[] contents, int stride) {
    int at = 0;
    for (Object key : keys) {
      if (key != contents[at]) {
        return false;
      }
      at += stride;
    }
    return true;
  }

  private int add(@Nullable Object object) {
    if (count > others.length) {
      others = Arrays.copyOf(others, Math.max(4, 4 * others.length));
    }
    set(count, object);
    return count++;
  }

  private void set(int number, @Nullable Object object) {
    if (number == 0) {
      first = object;
    } else {
      others[number - 1] = object;
    }
  }

  private Object seen(int number) throws IOException {
    Object object = number >= count ? null : number == 0 ? first : others[number - 1];
    if (object == null) {
      throw new StreamCorruptedException("no earlier object has the number " + number);
    }
    return object;
  }
}
