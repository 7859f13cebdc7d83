package io.sgs.engine.serial;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what {@link JavaIoWriter} wrote. */
class JavaIoReader extends ObjectInputStream {
  private static final ObjectStreamClass REFERENCE =
      ObjectStreamClass.lookup(ObjectReference.class);

  /** A hash table may have this many slots for each stored byte. */
  private static final long SLOTS_PER_BYTE = 8;

  /** {@code Collections.nCopies} claims a length that has no bytes behind it. */
  private static final long ALWAYS_PLAUSIBLE_LENGTH = 1 << 22;

  private final ClassTable classes;
  private final ObjectSource source;

  /** The classes of Kotlin objects that the stream has named, with their instances' fields. */
  private final Map<Class<?>, Field> singletons = new HashMap<>();

  /** Reads from {@code bytes}, which start with their form tag. */
  JavaIoReader(byte[] bytes, ClassTable classes, ObjectSource source) throws IOException {
    super(new ByteArrayInputStream(bytes, 1, FieldMarks.streamEnd(bytes) - 1));
    this.classes = classes;
    this.source = source;
    // A damaged length must not exhaust the heap.
    long maxLength = Math.max(ALWAYS_PLAUSIBLE_LENGTH, SLOTS_PER_BYTE * bytes.length);
    setObjectInputFilter(
        info ->
            info.arrayLength() > maxLength
                ? ObjectInputFilter.Status.REJECTED
                : ObjectInputFilter.Status.ALLOWED);
  }

  final ObjectSource source() {
    return source;
  }

  ObjectStreamClass descriptor(int id) throws IOException {
    if (id == JavaIoWriter.REFERENCE_CLASS_ID) {
      return REFERENCE;
    }
    StoredClass stored = classes.stored(id);
    Field singleton = stored.type() == null ? null : classes.local(stored.type()).singleton;
    if (singleton != null) {
      singletons.put(stored.type(), singleton);
      enableResolveObject(true);
    }
    return stored.descriptor();
  }

  @Override
  protected @Nullable Object resolveObject(@Nullable Object object) throws IOException {
    Field singleton = object == null ? null : singletons.get(object.getClass());
    try {
      return singleton == null ? object : singleton.get(null);
    } catch (IllegalAccessException impossible) {
      throw new IOException(impossible);
    }
  }

  @Override
  protected final void readStreamHeader() {}

  @Override
  protected final ObjectStreamClass readClassDescriptor() throws IOException {
    int id = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      int next = readByte();
      id |= (next & 0x7f) << shift;
      if (next >= 0) {
        return descriptor(id);
      }
    }
    throw new StreamCorruptedException("overlong class id");
  }

  @Override
  protected final Class<?> resolveClass(ObjectStreamClass descriptor)
      throws ClassNotFoundException {
    Class<?> type = descriptor.forClass();
    return type != null ? type : classes.load(descriptor.getName());
  }

  @Override
  @SuppressWarnings("deprecation") // The stream needs the proxy's class, and no instance.
  protected final Class<?> resolveProxyClass(String[] names) throws ClassNotFoundException {
    var interfaces = new Class<?>[names.length];
    ClassLoader loader = classes.loader();
    for (int i = 0; i < names.length; i++) {
      interfaces[i] = classes.load(names[i]);
      if (!Modifier.isPublic(interfaces[i].getModifiers())) {
        loader = interfaces[i].getClassLoader();
      }
    }
    return Proxy.getProxyClass(loader, interfaces);
  }
}
