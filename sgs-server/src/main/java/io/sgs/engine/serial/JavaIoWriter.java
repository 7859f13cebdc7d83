package io.sgs.engine.serial;

import io.sgs.app.ManagedObject;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Writes one graph as java.io does, with catalog ids in place of class descriptors. */
final class JavaIoWriter extends ObjectOutputStream {
  static final int REFERENCE_CLASS_ID = 0;

  /**
   * Keeps a graph that is both wide and nearly too deep from having its stack walked per object.
   */
  private static final int MIN_OBJECTS_BETWEEN_DEPTH_CHECKS = 32;

  private final ClassTable classes;
  private final Object root;
  private long objectsUntilDepthCheck = Serializer.MAX_DEPTH + 1;

  private JavaIoWriter(Output out, ClassTable classes, Object root) throws IOException {
    super(out);
    this.classes = classes;
    this.root = root;
    enableReplaceObject(true);
  }

  static void write(Object root, Output out, ClassTable classes) throws IOException {
    var writer = new JavaIoWriter(out, classes, root);
    writer.writeObject(root);
    writer.flush();
  }

  @Override
  protected void writeStreamHeader() {}

  @Override
  protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
    Class<?> type = descriptor.forClass();
    int id = type == ObjectReference.class ? REFERENCE_CLASS_ID : classes.idOf(classes.local(type));
    for (; id > 0x7f; id >>>= 7) {
      write(id | 0x80);
    }
    write(id);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  protected @Nullable Object replaceObject(@Nullable Object object) {
    if (object instanceof ManagedObject && object != root) {
      throw Failures.directPointer(root, object);
    }
    if (object != null && !(object instanceof Serializable)) {
      throw Failures.notSerializable(root, object);
    }
    if (--objectsUntilDepthCheck == 0) {
      checkDepth();
    }
    return object;
  }

  /**
   * Reading takes more stack than writing, so waiting for an overflow would store graphs that can
   * never be loaded. The stream keeps its depth private, but each level is one call on the stack,
   * and each object adds at most one level, so the count is rarely needed.
   */
  private void checkDepth() {
    long depth =
        StackWalker.getInstance()
            .walk(frames -> frames.filter(f -> f.getMethodName().equals("writeObject0")).count());
    if (depth > Serializer.MAX_DEPTH) {
      throw Failures.tooDeep(root);
    }
    objectsUntilDepthCheck =
        Math.max(MIN_OBJECTS_BETWEEN_DEPTH_CHECKS, Serializer.MAX_DEPTH + 1 - depth);
  }
}
