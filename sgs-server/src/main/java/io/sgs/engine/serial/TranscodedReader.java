package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.Externalizable;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@link Transcoder}'s stream, swapping its stand-ins, which are never stored, for values.
 */
final class TranscodedReader extends JavaIoReader {
  static final int READY_CLASS_ID = -1;
  static final int CONTENTS_CLASS_ID = -2;

  /** Stands for a value that the transcoder has already made. */
  static final class Ready implements Serializable {
    private static final long serialVersionUID = 1;

    int index;
  }

  /** Stands for a collection, which it fills from the stream. */
  static final class Contents implements Externalizable {
    private static final long serialVersionUID = 1;

    private transient @Nullable Object collection;

    public Contents() {}

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      Container container = requireNonNull(Container.withTag(in.readByte()));
      int size = in.readInt();
      if (container.isImmutable()) {
        @Nullable Object[] contents = new Object[container.isMap() ? 2 * size : size];
        for (int i = 0; i < contents.length; i++) {
          contents[i] = in.readObject();
        }
        collection = container.build(contents);
        return;
      }
      Object instance = in.readObject();
      for (int i = 0; i < size; i++) {
        container.add(instance, in.readObject(), container.isMap() ? in.readObject() : null);
      }
      collection = instance;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      throw new NotSerializableException(getClass().getName());
    }
  }

  private final List<Object> readyValues;

  TranscodedReader(byte[] stream, List<Object> readyValues, ClassTable classes, ObjectSource source)
      throws IOException {
    super(stream, classes, source);
    this.readyValues = readyValues;
    enableResolveObject(true);
  }

  @Override
  ObjectStreamClass descriptor(int id) throws IOException {
    return switch (id) {
      case READY_CLASS_ID -> ObjectStreamClass.lookup(Ready.class);
      case CONTENTS_CLASS_ID -> ObjectStreamClass.lookup(Contents.class);
      default -> super.descriptor(id);
    };
  }

  @Override
  protected @Nullable Object resolveObject(@Nullable Object object) throws IOException {
    if (object instanceof Ready ready) {
      return readyValues.get(ready.index);
    }
    return object instanceof Contents contents ? contents.collection : super.resolveObject(object);
  }
}
