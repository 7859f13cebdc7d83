package io.sgs.engine.store;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One value of a key, or its absence. The bytes never change. */
public final class Version {
  /** What the objects around the bytes take, with their entry in a map. */
  private static final int OVERHEAD_BYTES = 150;

  private static final byte NEVER_READ = 0;
  private static final byte READ_EARLIER = 1;
  private static final byte READ_LATELY = 2;

  private final Key key;
  private final byte @Nullable [] bytes;

  // These are set before any other thread can see this version.
  private long stamp;
  private long sequence;
  private char writer;

  // These are set under the commit lock, or before the version leaves memory.
  private boolean replaced;
  private boolean superseded;

  private byte use; // Threads race to set it, which at worst evicts the wrong version.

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

  /** Whether it has been overwritten or evicted, and so may no longer be its key's latest. */
  public boolean isReplaced() {
    return replaced;
  }

  public void markReplaced() {
    replaced = true;
  }

  public void takePlaceOf(Version earlier) {
    earlier.replaced = true;
    use = earlier.use;
  }

  /** A version that is read only once, as in a walk over the world, is the first to be evicted. */
  public void markLoaded() {
    use = READ_EARLIER;
  }

  public void markRead() {
    if (use != READ_LATELY) {
      use = READ_LATELY;
    }
  }

  /** Returns whether its key was read since the last call. */
  public boolean clearReadMark() {
    boolean wasRead = use == READ_LATELY;
    use = READ_EARLIER;
    return wasRead;
  }

  /** Whether its key has been read since it came into memory. */
  public boolean wasEverRead() {
    return use != NEVER_READ;
  }

  /** Whether a later transaction of the same batch writes this key, so the store need not. */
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
