package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns a root object and all the plain objects that it reaches into bytes, and back. */
public final class Serializer {
  static final int MAX_DEPTH = 2000;
  static final byte JAVA_IO_FORM = 1;

  private static final ThreadLocal<Output> BUFFER = ThreadLocal.withInitial(Output::new);

  /** A fresh copy, and the bytes that it gives for as long as it is unchanged. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Loaded(Object root, byte[] baseline) {}

  private final ClassTable classes;
  private final int maxObjectBytes;

  public Serializer(ClassCatalog catalog, ClassLoader loader, int maxObjectBytes) {
    this.classes = new ClassTable(catalog, loader);
    this.maxObjectBytes = maxObjectBytes;
  }

  public byte[] write(Object root, ObjectSource source) {
    return requireNonNull(writeIfChanged(root, new byte[0], source));
  }

  public Loaded read(byte[] bytes, ObjectSource source) {
    Object root;
    try {
      root = requireNonNull(new JavaIoReader(bytes, classes, source).readObject());
    } catch (IOException
        | ClassNotFoundException
        | RuntimeException
        | LinkageError
        | StackOverflowError e) {
      throw Failures.whileReading(e);
    }
    return new Loaded(root, write(root, source));
  }

  public byte @Nullable [] writeIfChanged(Object root, byte[] baseline, ObjectSource source) {
    Output out = BUFFER.get();
    out = (out.isOpen() ? new Output() : out).open(maxObjectBytes);
    source.setSerializing(true);
    try {
      LocalClass local = classes.local(root.getClass());
      if (local.managed && local.substitutes) {
        throw Failures.substitutes(root);
      }
      out.write(JAVA_IO_FORM);
      JavaIoWriter.write(root, out, classes);
      return out.matches(baseline) ? null : out.toByteArray();
    } catch (Output.Full e) {
      throw Failures.tooLarge(root, maxObjectBytes);
    } catch (StackOverflowError e) {
      throw Failures.tooDeep(root);
    } catch (IOException | RuntimeException | LinkageError e) {
      throw Failures.whileWriting(root, e);
    } finally {
      out.release();
      source.setSerializing(false);
    }
  }
}
