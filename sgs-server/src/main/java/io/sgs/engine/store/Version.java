package io.sgs.engine.store;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One value of a key, or its absence. The bytes never change. */
public class Version {
  /** What the objects around the bytes take. */
  private static final int OVERHEAD_BYTES = 150;

  private final Key key;
  private final byte @Nullable [] bytes;

  // The worker that commits a write sets these, and the commit lock publishes them.
  private long stamp;
  private long sequence;
  private char writer;
  private boolean rewrite;

  public Version(Key key, byte @Nullable [] bytes) {
    this(key, bytes, 0);
  }

  public Version(Key key, byte @Nullable [] bytes, long stamp) {
    this.key = key;
    this.bytes = bytes;
    this.stamp = stamp;
  }

  public final Key key() {
    return key;
  }

  /** Returns null if the key is absent. */
  public final byte @Nullable [] bytes() {
    return bytes;
  }

  /**
   * Parses one of the engine's own records, which must be present.
   *
   * @throws StoreFailedException that names the record, if the parser throws
   */
  public final <T> T parse(Function<byte[], T> parser) {
    try {
      return parser.apply(requireNonNull(bytes));
    } catch (RuntimeException senseless) {
      throw new StoreFailedException(
          "The store's record %s is damaged. Run 'sgs store check', and restore a backup."
              .formatted(key),
          senseless);
    }
  }

  public final boolean isPresent() {
    return bytes != null;
  }

  /**
   * Names the write that made this version, and is compared only for equality. A store with one
   * writer need not keep it.
   */
  public final long stamp() {
    return stamp;
  }

  /** Its commit's place in this node's order, or 0 if it was loaded from the store. */
  public final long sequence() {
    return sequence;
  }

  public final void committedAs(long sequence, long stamp) {
    this.sequence = sequence;
    this.stamp = stamp;
  }

  /** Whether its key is known to be in the store before its batch is. */
  public final boolean isRewrite() {
    return rewrite;
  }

  public final void setRewrite(boolean rewrite) {
    this.rewrite = rewrite;
  }

  /** The number that an observer gave to the code that wrote this, or 0. It is not stored. */
  public final char writer() {
    return writer;
  }

  public final void writtenBy(char writer) {
    this.writer = writer;
  }

  public final int heapBytes() {
    return OVERHEAD_BYTES + key.encodedBytes() + (bytes == null ? 0 : bytes.length);
  }
}
