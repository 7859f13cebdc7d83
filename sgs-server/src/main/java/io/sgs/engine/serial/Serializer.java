package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ObjectIOException;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns a root object and all the plain objects that it reaches into bytes, and back. Thread-safe,
 * and re-entrant, as a game's {@code readObject} may load other objects.
 *
 * <p>The fast form is used for graphs that it fully understands, and java.io for the rest. Changes
 * are found by comparing bytes with a <i>baseline</i>: the bytes that a fresh copy gives while
 * untouched. Equal objects need not give equal bytes, so the stored array serves only where that is
 * known; otherwise the copy is written as soon as it is read. A comparison always uses the
 * baseline's own form. So reading never rewrites an object, and no change is missed.
 *
 * <p>Every failure is a non-retryable {@link ObjectIOException}, except that a {@link
 * TransactionException} or an {@link ExceptionRetryStatus} from a hook or the catalog passes
 * through. The first byte written is always below 0x40.
 */
public final class Serializer {
  /**
   * Reading this many levels of maps through java.io takes up to 2.5 MB of a worker's 4 MB stack.
   */
  static final int MAX_DEPTH = 1000;

  static final byte JAVA_IO_FORM = 1;
  static final byte FAST_FORM = 2;

  private static final byte[] NO_BASELINE = {};
  private static final ThreadLocal<Output> BUFFER = ThreadLocal.withInitial(Output::new);

  /**
   * A fresh copy, and the bytes that it gives for as long as it is unchanged.
   *
   * @param immutable whether it cannot change, so that it need not be compared
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Loaded(Object root, byte[] baseline, boolean immutable) {}

  private final ClassTable classes;
  private final int maxObjectBytes;

  public Serializer(ClassCatalog catalog, ClassLoader loader, int maxObjectBytes) {
    this(catalog, loader, Renames.NONE, maxObjectBytes);
  }

  public Serializer(ClassCatalog catalog, ClassLoader loader, Renames renames, int maxObjectBytes) {
    this.classes = new ClassTable(catalog, loader, renames);
    this.maxObjectBytes = maxObjectBytes;
  }

  /** The loader of the build whose objects this reads and writes. */
  public ClassLoader classLoader() {
    return classes.loader();
  }

  /** Returns this build's class for the name of an earlier build's. */
  public Class<?> successorOf(Class<?> earlier) throws ClassNotFoundException {
    return classes.load(earlier.getName());
  }

  /** False until some read has skipped a stored field that its class has no place for. */
  public boolean hasSkippedFields() {
    return classes.hasSkippedFields();
  }

  /** The class descriptions that a stored object uses, each matched to the running game. */
  public List<StoredClass> classesIn(byte[] bytes) {
    try {
      var found = new ArrayList<StoredClass>();
      for (int id : new Decoder(classes.catalog()).decode(bytes).classIds()) {
        found.add(classes.stored(id));
      }
      return found;
    } catch (IOException damaged) {
      throw SerializationErrors.whileReading(damaged);
    }
  }

  /** A class description, matched to the running game. */
  public StoredClass classOf(int descriptionId) {
    try {
      return classes.stored(descriptionId);
    } catch (IOException damaged) {
      throw SerializationErrors.whileReading(damaged);
    }
  }

  /** The id of the description that this build writes for a class. */
  public int descriptionIdOf(Class<?> type) {
    try {
      return classes.idOf(classes.local(type));
    } catch (IOException unfit) {
      throw SerializationErrors.whileReading(unfit);
    }
  }

  ClassTable classes() {
    return classes;
  }

  public byte[] write(Object root, ObjectSource source) {
    return requireNonNull(encode(root, NO_BASELINE, true, source));
  }

  /** Returns null if {@code root} still gives {@code baseline}, which came from {@link #read}. */
  public byte @Nullable [] writeIfChanged(Object root, byte[] baseline, ObjectSource source) {
    return encode(root, baseline, true, source);
  }

  /** Makes a fresh copy, whose references are bound to {@code source}. Never alters the array. */
  public Loaded read(byte[] bytes, ObjectSource source) {
    return read(bytes, source, true);
  }

  /** The class of a stored root, without reading it. Null if the catalog or the game has none. */
  public @Nullable Class<?> rootType(byte[] bytes) {
    try {
      int id = Decoder.rootClassId(bytes);
      return id > 0 ? classes.stored(id).type() : null;
    } catch (IOException e) {
      throw SerializationErrors.whileReading(e);
    }
  }

  /** Makes a copy that will never be saved, and so adds nothing to the catalog. */
  Object readOnly(byte[] bytes, ObjectSource source) {
    return read(bytes, source, false).root();
  }

  private Loaded read(byte[] bytes, ObjectSource source, boolean needsBaseline) {
    Object root;
    boolean exact = false;
    boolean immutable = false;
    try {
      int form = formOf(bytes);
      if (form == FAST_FORM) {
        try {
          var reader = new FastReader(bytes, classes, source);
          root = reader.read();
          exact = reader.isExact();
          immutable = exact && reader.isImmutable();
        } catch (FastReader.NeedsJavaIo e) {
          root = Transcoder.read(bytes, classes, source);
        }
      } else if (form == JAVA_IO_FORM) {
        root = new JavaIoReader(bytes, classes, source).readObject();
      } else {
        throw new StreamCorruptedException("unknown form " + form);
      }
      if (root == null) {
        throw new StreamCorruptedException("the root is null");
      }
    } catch (IOException
        | ReflectiveOperationException
        | RuntimeException
        | LinkageError
        | StackOverflowError e) {
      throw SerializationErrors.whileReading(e);
    }
    return new Loaded(
        root, exact || !needsBaseline ? bytes : baselineOf(root, bytes, source), immutable);
  }

  private byte[] baselineOf(Object root, byte[] stored, ObjectSource source) {
    try {
      return Objects.requireNonNullElse(encode(root, stored, false, source), stored);
    } catch (ObjectIOException e) {
      if (e.shouldRetry()) {
        throw e;
      }
      // It cannot be stored as it stands (the size limit may have been lowered, say), but the game
      // must still be able to load it, to repair or remove it.
      return stored;
    }
  }

  private byte @Nullable [] encode(
      Object root, byte[] baseline, boolean mayLeaveJavaIo, ObjectSource source) {
    Output out = BUFFER.get();
    if (out.isOpen()) {
      out = new Output();
    }
    try {
      LocalClass local = classes.local(root.getClass());
      int form = formOf(baseline);
      boolean fastFirst = form == FAST_FORM || (form != JAVA_IO_FORM && local.isFastWorthTrying());
      if (fastFirst && writeFast(root, local, out)) {
        return out.matches(baseline) ? null : out.toByteArray();
      }
      try {
        writeJavaIo(root, local, out, source);
      } catch (Output.Full e) {
        // Whether an object fits must not depend on which form happened to be tried.
        if (fastFirst || !writeFast(root, local, out)) {
          throw e;
        }
        return out.toByteArray();
      }
      if (out.matches(baseline)) {
        return null;
      }
      byte[] bytes = out.toByteArray();
      boolean fastAfter = form == JAVA_IO_FORM && mayLeaveJavaIo && local.isFastWorthTrying();
      return fastAfter && writeFast(root, local, out) ? out.toByteArray() : bytes;
    } catch (Output.Full e) {
      throw SerializationErrors.tooLarge(root, maxObjectBytes);
    } catch (StackOverflowError e) {
      throw SerializationErrors.tooDeep(root);
    } catch (IOException | IllegalAccessException | RuntimeException | LinkageError e) {
      throw SerializationErrors.whileWriting(root, e);
    } finally {
      out.release();
    }
  }

  private boolean writeFast(Object root, LocalClass local, Output out)
      throws IOException, IllegalAccessException {
    boolean written;
    try {
      out.open(maxObjectBytes);
      out.write(FAST_FORM);
      written = FastWriter.write(root, local, out, classes);
    } catch (Output.Full e) {
      written = false;
    }
    local.recordFastAttempt(written);
    return written;
  }

  private void writeJavaIo(Object root, LocalClass local, Output out, ObjectSource source)
      throws IOException {
    if (local.managed && local.substitutes) {
      throw SerializationErrors.substitutes(root);
    }
    out.open(maxObjectBytes);
    out.write(JAVA_IO_FORM);
    source.setSerializing(true);
    try {
      JavaIoWriter.write(root, out, classes);
    } finally {
      source.setSerializing(false);
    }
  }

  private static int formOf(byte[] bytes) {
    return bytes.length == 0 ? 0 : bytes[0];
  }
}
