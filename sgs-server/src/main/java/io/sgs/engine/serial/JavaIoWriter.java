package io.sgs.engine.serial;

import java.io.DataOutput;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Writes one graph as java.io does, with catalog ids in place of class descriptors. */
final class JavaIoWriter extends ObjectOutputStream {
  static final int REFERENCE_CLASS_ID = 0;

  /**
   * This gap keeps a graph that is both wide and nearly too deep from having its stack walked for
   * each object.
   */
  private static final int MIN_OBJECTS_BETWEEN_DEPTH_CHECKS = 32;

  private final ClassTable classes;
  private final Object root;
  private final Output out;
  private final FieldMarks marks = new FieldMarks();
  private long objectsUntilDepthCheck = Serializer.MAX_DEPTH + 1;

  /**
   * The failure is kept because a game's hook may swallow it, which would leave the stream
   * unreadable.
   */
  private @Nullable RuntimeException failure;

  private JavaIoWriter(Output out, ClassTable classes, Object root) throws IOException {
    super(out);
    this.classes = classes;
    this.root = root;
    this.out = out;
    enableReplaceObject(true);
  }

  static void write(Object root, Output out, ClassTable classes) throws IOException {
    var writer = new JavaIoWriter(out, classes, root);
    writer.writeObject(root);
    writer.flush();
    if (writer.failure != null) {
      throw writer.failure;
    }
    writer.marks.writeTo(out);
  }

  static void writeClassId(int id, DataOutput out) throws IOException {
    for (; (id & ~0x7f) != 0; id >>>= 7) {
      out.write(id | 0x80);
    }
    out.write(id);
  }

  @Override
  protected void writeStreamHeader() {}

  @Override
  public void defaultWriteObject() throws IOException {
    markFields();
    super.defaultWriteObject();
  }

  @Override
  public void writeFields() throws IOException {
    markFields();
    super.writeFields();
  }

  private void markFields() throws IOException {
    drain();
    marks.add(out.size());
  }

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
    Class<?> type = descriptor.forClass();
    try {
      writeClassId(
          type == ObjectReference.class ? REFERENCE_CLASS_ID : classes.idOf(classes.local(type)),
          this);
    } catch (RuntimeException e) {
      throw fail(e);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  protected @Nullable Object replaceObject(@Nullable Object object) {
    if (object == null) {
      return null;
    }
    LocalClass local = classes.local(object.getClass());
    if (local.managed && object != root) {
      throw fail(SerializationErrors.directPointer(root, object));
    }
    if (!(object instanceof Serializable)) {
      throw fail(SerializationErrors.notSerializable(root, object));
    }
    if (local.lacksConstructor) {
      throw fail(SerializationErrors.lacksConstructor(root, object));
    }
    if (--objectsUntilDepthCheck == 0) {
      checkDepth();
    }
    return object;
  }

  private RuntimeException fail(RuntimeException cause) {
    if (failure == null) {
      failure = cause;
    }
    return failure;
  }

  /**
   * Refuses a graph that is too deep. Reading takes more stack than writing, so waiting for an
   * overflow would store graphs that can never be loaded. The stream keeps its depth private, but
   * each level is one call on the stack. Each object adds at most one level, so the calls rarely
   * need counting.
   */
  private void checkDepth() {
    long depth =
        StackWalker.getInstance()
            .walk(frames -> frames.filter(f -> f.getMethodName().equals("writeObject0")).count());
    if (depth > Serializer.MAX_DEPTH) {
      throw fail(SerializationErrors.tooDeep(root));
    }
    objectsUntilDepthCheck =
        Math.max(MIN_OBJECTS_BETWEEN_DEPTH_CHECKS, Serializer.MAX_DEPTH + 1 - depth);
  }
}
