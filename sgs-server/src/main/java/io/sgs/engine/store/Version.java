package io.sgs.engine.store;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One value of a key, or its absence. The bytes never change. */
public final class Version {
  /** What the objects around the bytes take, in a cache or an overlay. */
  private static final int OVERHEAD_BYTES = 190;

  private final Key key;
  private final byte @Nullable [] bytes;

  // Set under the commit lock, before any other thread can see this version.
  private long stamp;
  private long sequence;

  private boolean superseded; // set under the commit lock, until its batch is sealed
  private char writer; // set before the commit; it fits in the object's padding

  public Version(Key key, byte @Nullable [] bytes) {
    this(key, bytes, 0);
  }

  public Version(Key key, byte @Nullable [] bytes, long stamp) {
    this.key = key;
    this.bytes = bytes;
    this.stamp = stamp;
  }

  public Key key() {
    return key;
  }

  /** Null if the key is absent. */
  public byte @Nullable [] bytes() {
    return bytes;
  }

  /**
   * Parses one of the engine's own records, which must be present.
   *
   * @throws StoreFailedException that names the record, if the parser throws
   */
  public <T> T parse(Function<byte[], T> parser) {
    try {
      return parser.apply(requireNonNull(bytes));
    } catch (RuntimeException senseless) {
      throw new StoreFailedException(
          "The store's record %s is damaged. Run 'sgs store check', and restore a backup."
              .formatted(key),
          senseless);
    }
  }

  public boolean isPresent() {
    return bytes != null;
  }

  /**
   * Names the write that made this version, and is compared only for equality. A store with one
   * writer need not keep it.
   */
  public long stamp() {
    return stamp;
  }

  /** Its commit's place in this node's order, or 0 if it was loaded from the store. */
  public long sequence() {
    return sequence;
  }

  public void committedAs(long sequence, long stamp) {
    this.sequence = sequence;
    this.stamp = stamp;
  }

  /**
   * Whether a later transaction of the same batch writes this key. A store that refuses nothing can
   * then skip this write.
   */
  public boolean isSuperseded() {
    return superseded;
  }

  public void setSuperseded(boolean superseded) {
    this.superseded = superseded;
  }

  /** The number that an observer gave to the code that wrote this, or 0. It is not stored. */
  public char writer() {
    return writer;
  }

  public void writtenBy(char writer) {
    this.writer = writer;
  }

  public int heapBytes() {
    return OVERHEAD_BYTES + key.encodedBytes() + (bytes == null ? 0 : bytes.length);
  }
}
