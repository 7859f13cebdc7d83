package io.sgs.engine.serial;

import io.sgs.app.ResourceUnavailableException;
import io.sgs.engine.runtime.EngineFailure;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Parses stored objects of either form without the game's classes. Thread-safe. */
public final class Decoder {
  private final ClassCatalog catalog;
  private final Map<Integer, Values.Described> byId = new ConcurrentHashMap<>();

  public Decoder(ClassCatalog catalog) {
    this.catalog = catalog;
  }

  /**
   * Parses a whole object.
   *
   * @throws IOException if the bytes are damaged
   */
  public Decoded decode(byte[] bytes) throws IOException {
    try {
      FormParser parser =
          isFast(bytes) ? new FastParser(bytes, this) : new JavaIoParser(bytes, this);
      Object root = parser.parse();
      if (root == null) {
        throw new StreamCorruptedException("the root is null");
      }
      return new Decoded(bytes, root, parser);
    } catch (EngineFailure | ResourceUnavailableException ofTheStore) {
      throw ofTheStore;
    } catch (RuntimeException e) {
      // Damage shows as an index out of range, or as a value of the wrong kind.
      throw new IOException("its bytes make no sense (" + e + ")", e);
    }
  }

  /** Returns the stored name of an object's class, which seldom takes more than the first bytes. */
  public String className(byte[] bytes) throws IOException {
    int id = rootClassId(bytes);
    return id > 0 ? described(id).name() : decode(bytes).className();
  }

  /**
   * Returns the catalog id of the root's class. The result is not positive if no catalog has that
   * class.
   */
  static int rootClassId(byte[] bytes) throws IOException {
    var in = new Input(bytes);
    return isFast(bytes) ? in.readIndex() - Tag.CLASS_BASE : JavaIoParser.rootClassId(in);
  }

  Values.Described described(int id) throws IOException {
    Values.Described described = byId.get(id);
    if (described == null) {
      described = new Values.Described(id, ClassDescription.read(catalog, id));
      byId.put(id, described);
    }
    return described;
  }

  private static boolean isFast(byte[] bytes) throws IOException {
    int form = bytes.length == 0 ? 0 : bytes[0];
    if (form != Serializer.FAST_FORM && form != Serializer.JAVA_IO_FORM) {
      throw new StreamCorruptedException("unknown form " + form);
    }
    return form == Serializer.FAST_FORM;
  }
}
