package io.sgs.engine.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a world is kept. All methods are thread-safe, and batches come one at a time.
 *
 * <p>Any method may throw {@link StoreUnavailableException} (nothing happened; ask again) or {@link
 * StoreFailedException} (the server must stop).
 */
public interface Store extends AutoCloseable {
  enum Counter {
    OBJECT_IDS,
    INCARNATIONS
  }

  /** Returns the key's version, which is an absent one if there is none. */
  Version read(Key key);

  /** Returns the first {@code limit} versions in the range, in order. */
  List<Version> scan(KeyRange range, int limit);

  /**
   * As {@link #scan}, over what this node is responsible for in a space that {@link Space#isOwned}.
   */
  default List<Version> scanOwn(KeyRange range, int limit) {
    return scan(range, limit);
  }

  /** The first few versions in the range, for reading a whole space in bounded memory. */
  default List<Version> page(KeyRange range) {
    return scan(range, 16);
  }

  /** As {@link #page}, at most {@code limit}, without pushing what play needs out of any cache. */
  default List<Version> skim(KeyRange range, int limit) {
    return scan(range, limit);
  }

  /** The memory that it holds outside the heap. */
  default long nativeBytes() {
    return 0;
  }

  /** Checks what only the store can, such as its files' checksums, and throws on damage. */
  default void verify() {}

  /**
   * Makes the writes durable, in order and all or none, together with the application time. An
   * absent version deletes its key. No object is written twice in one call.
   */
  void commit(List<Version> writes, long applicationMillis);

  /** Deletes keys that no transaction reads or will write again. A crash may undo that. */
  void discard(KeyRange range);

  /** The application time of the last batch. */
  long applicationMillis();

  /** Durably takes {@code count} consecutive positive numbers, and returns the first. */
  long reserve(Counter counter, int count);

  /** Returns the positive id of a class description, durably adding it if it is new. */
  int classId(byte[] description);

  byte @Nullable [] classDescription(int id);

  @Override
  void close();
}
