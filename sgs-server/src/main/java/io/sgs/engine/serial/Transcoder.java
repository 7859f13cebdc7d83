package io.sgs.engine.serial;

import static java.io.ObjectStreamConstants.SC_ENUM;
import static java.io.ObjectStreamConstants.TC_ARRAY;
import static java.io.ObjectStreamConstants.TC_BLOCKDATA;
import static java.io.ObjectStreamConstants.TC_CLASS;
import static java.io.ObjectStreamConstants.TC_CLASSDESC;
import static java.io.ObjectStreamConstants.TC_ENDBLOCKDATA;
import static java.io.ObjectStreamConstants.TC_ENUM;
import static java.io.ObjectStreamConstants.TC_NULL;
import static java.io.ObjectStreamConstants.TC_OBJECT;
import static java.io.ObjectStreamConstants.TC_REFERENCE;
import static java.io.ObjectStreamConstants.TC_STRING;
import static java.io.ObjectStreamConstants.baseWireHandle;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fast form by rewriting it as a java.io stream, from the stored descriptions alone. A
 * class that has since gained a hook, or changed its superclasses or a field's type, thus gets
 * java.io's own rules and not an imitation.
 *
 * <p>The JDK's private formats are not imitated either: built-in values and collections travel as
 * the stand-ins of {@link TranscodedReader}.
 */
final class Transcoder {
  private final Input in;
  private final ClassTable classes;
  private final ObjectSource source;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(bytes);
  private final List<Object> readyValues = new ArrayList<>();
  private final List<Integer> handleByNumber = new ArrayList<>();
  private final Map<Integer, Integer> handleByClassId = new HashMap<>();

  /** This count mirrors the one that the stream's reader will keep. */
  private int nextHandle = baseWireHandle;

  private Transcoder(byte[] fast, ClassTable classes, ObjectSource source) {
    in = new Input(fast);
    this.classes = classes;
    this.source = source;
  }

  static @Nullable Object read(byte[] fast, ClassTable classes, ObjectSource source)
      throws IOException, ClassNotFoundException {
    var transcoder = new Transcoder(fast, classes, source);
    transcoder.out.writeByte(Serializer.JAVA_IO_FORM);
    transcoder.copyValue();
    transcoder.in.expectEnd();
    transcoder.out.writeInt(transcoder.out.size()); // The trailer has no marks.
    byte[] stream = transcoder.bytes.toByteArray();
    return new TranscodedReader(stream, transcoder.readyValues, classes, source).readObject();
  }

  private void copyValue() throws IOException {
    int tag = in.readIndex();
    if (tag >= Tag.CLASS_BASE) {
      copyInstance(classes.stored(tag - Tag.CLASS_BASE));
      return;
    }
    Leaf leaf = Leaf.withTag(tag);
    Container container = Container.withTag(tag);
    if (tag == Tag.NULL) {
      out.writeByte(TC_NULL);
    } else if (tag == Tag.SEEN) {
      writeHandle(handleByNumber.get(in.readIndex()));
    } else if (tag == Tag.REFERENCE) {
      writeReady(new ObjectReference<>(in.readUnsigned(), source));
    } else if (leaf != null) {
      int handle = writeReady(leaf.read(in));
      if (leaf.hasIdentity) {
        handleByNumber.add(handle);
      }
    } else if (container != null) {
      copyContainer(container);
    } else {
      throw new StreamCorruptedException("unknown tag " + tag);
    }
  }

  private void copyInstance(StoredClass stored) throws IOException {
    ClassDescription description = stored.description();
    if (description.has(SC_ENUM)) {
      begin(TC_ENUM, stored.id());
      out.writeByte(TC_STRING);
      out.writeUTF(description.constants().get(in.readIndex()));
      nextHandle++;
    } else if (description.name().startsWith("[")) {
      handleByNumber.add(begin(TC_ARRAY, stored.id()));
      int length = in.readCount(1);
      out.writeInt(length);
      for (int i = 0; i < length; i++) {
        copyValue();
      }
    } else {
      handleByNumber.add(begin(TC_OBJECT, stored.id()));
      copyFields(stored);
    }
  }

  private void copyFields(StoredClass stored) throws IOException {
    if (stored.parent() != null) {
      copyFields(stored.parent());
    }
    for (ClassDescription.Member field : stored.description().fields()) {
      switch (field.code()) {
        case 'Z', 'B' -> out.writeByte(in.readByte());
        case 'S', 'C' -> out.writeShort(in.readShort());
        case 'I' -> out.writeInt((int) in.readSigned());
        case 'J' -> out.writeLong(in.readSigned());
        case 'F' -> out.writeInt(in.readInt());
        case 'D' -> out.writeLong(in.readLong());
        default -> copyValue();
      }
    }
  }

  private void copyContainer(Container container) throws IOException {
    StoredClass keys = container.hasEnumType() ? classes.stored(in.readIndex()) : null;
    int stride = container.isMap() ? 2 : 1;
    int size = in.readCount(stride);
    int handle = begin(TC_OBJECT, TranscodedReader.CONTENTS_CLASS_ID);
    out.writeByte(TC_BLOCKDATA);
    out.writeByte(Byte.BYTES + Integer.BYTES);
    out.writeByte(container.tag);
    out.writeInt(size);
    if (keys != null && (keys.type() == null || !keys.type().isEnum())) {
      // java.io raises the missing class if, and only if, the collection is still wanted.
      handle = begin(TC_CLASS, keys.id());
    } else if (!container.isImmutable()) {
      // The empty collection goes first, so that its contents can point back to it.
      handle = writeReady(container.create(size, keys == null ? null : keys.type()));
    }
    handleByNumber.add(handle);
    for (int i = 0; i < size * stride; i++) {
      copyValue();
    }
    out.writeByte(TC_ENDBLOCKDATA);
  }

  private int writeReady(Object value) throws IOException {
    int handle = begin(TC_OBJECT, TranscodedReader.READY_CLASS_ID);
    out.writeInt(readyValues.size());
    readyValues.add(value);
    return handle;
  }

  /** Starts an object of the stream, and returns its handle. */
  private int begin(byte typeCode, int classId) throws IOException {
    out.writeByte(typeCode);
    writeClass(classId);
    return nextHandle++;
  }

  private void writeClass(int id) throws IOException {
    Integer handle = handleByClassId.putIfAbsent(id, nextHandle);
    if (handle != null) {
      writeHandle(handle);
      return;
    }
    nextHandle++;
    out.writeByte(TC_CLASSDESC);
    JavaIoWriter.writeClassId(id, out);
    out.writeByte(TC_ENDBLOCKDATA);
    int superId = id < 0 ? 0 : classes.stored(id).description().superId();
    if (superId == 0) {
      out.writeByte(TC_NULL);
    } else {
      writeClass(superId);
    }
  }

  private void writeHandle(int handle) throws IOException {
    out.writeByte(TC_REFERENCE);
    out.writeInt(handle);
  }
}
