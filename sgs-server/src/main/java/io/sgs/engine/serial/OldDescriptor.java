package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import org.jspecify.annotations.Nullable;

/**
 * Makes java.io's descriptor for a shape that no loaded class has. Parsing a stream is the only
 * public way to get one.
 */
final class OldDescriptor extends ObjectInputStream {
  private static final int JAVA_IO_FLAGS = 0x1f;

  private @Nullable ObjectStreamClass parsed;

  private OldDescriptor(byte[] stream) throws IOException {
    super(new ByteArrayInputStream(stream));
    setObjectInputFilter(info -> ObjectInputFilter.Status.ALLOWED);
  }

  static ObjectStreamClass of(ClassDescription description, long uid) throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    out.writeShort(STREAM_MAGIC);
    out.writeShort(STREAM_VERSION);
    out.writeByte(TC_CLASSDESC);
    out.writeUTF(description.name());
    out.writeLong(description.has(SC_ENUM) ? 0 : uid);
    out.writeByte(description.flags() & JAVA_IO_FLAGS);
    out.writeShort(description.fields().size());
    for (ClassDescription.Member field : description.fields()) {
      out.writeByte(field.code());
      out.writeUTF(field.name());
      if (!field.isPrimitive()) {
        out.writeByte(TC_STRING);
        out.writeUTF(field.type());
      }
    }
    out.writeByte(TC_ENDBLOCKDATA);
    out.writeByte(TC_NULL);
    var in = new OldDescriptor(bytes.toByteArray());
    try {
      in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
    return requireNonNull(in.parsed);
  }

  @Override
  protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
    parsed = super.readClassDescriptor();
    // Any loadable class lets the parse finish.
    return ObjectStreamClass.lookupAny(Object.class);
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass descriptor) {
    return Object.class;
  }
}
