package io.sgs.engine.commit;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One key's place in {@link Versions}, which holds its latest committed value. Thread-safe.
 *
 * <p>A small value that is rewritten is copied into a buffer that the entry keeps, and readers copy
 * it out again. Pointing an old entry at each new array would cost far more, because the collector
 * would have to track that pointer and then move the array.
 *
 * <p>Changes take the entry's lock. Readers take none, since every transaction may read one hot
 * key: they check that the count of changes is even and has stood still, as with a seqlock.
 */
public final class CacheEntry {
  private static final int MAX_COPIED_BYTES = 1024;

  /** What the objects around the bytes take, with their node in the map. */
  private static final int OVERHEAD_BYTES = 170;

  private static final AtomicIntegerFieldUpdater<CacheEntry> CHANGES =
      AtomicIntegerFieldUpdater.newUpdater(CacheEntry.class, "changes");

  private enum State {
    /** It has no value yet. */
    LOADING,
    /** Its array never changes, and readers share it. */
    SHARED,
    /** Its array is a buffer that is overwritten. */
    BUFFERED
  }

  // These are numbers and not an enum, since storing a pointer in an old object makes work for the
  // collector.
  private static final byte NEVER_READ = 0;
  private static final byte READ_EARLIER = 1;
  private static final byte READ_LATELY = 2;

  final Key key;
  private volatile int changes;

  // These are written under the entry's lock.
  private State state = State.LOADING;
  private byte @Nullable [] bytes;
  private int length;
  private long sequence;
  private long stamp;
  private char writer;
  private boolean removed;

  private byte use; // Threads race to set it, which at worst evicts the wrong entry.

  /** Where its latest write is among its batch's writes. The commit lock guards this. */
  int indexInBatch;

  CacheEntry(Key key) {
    this.key = key;
  }

  public Key key() {
    return key;
  }

  /** Whether it is in the cache and has no value yet, so that a load of it would count. */
  public synchronized boolean awaitsValue() {
    return state == State.LOADING && !removed;
  }

  /** Returns null while it is loading. */
  @Nullable CachedVersion read() {
    int before = changes;
    CachedVersion version = snapshot();
    VarHandle.acquireFence();
    if (before % 2 == 0 && changes == before) {
      return version;
    }
    synchronized (this) {
      return snapshot();
    }
  }

  private @Nullable CachedVersion snapshot() {
    if (state == State.LOADING) {
      return null;
    }
    byte[] value = bytes;
    if (value != null && state == State.BUFFERED) {
      value = Arrays.copyOf(value, length);
    }
    var version = new CachedVersion(key, value, this);
    version.committedAs(sequence, stamp);
    version.writtenBy(writer);
    return version;
  }

  /** Takes what the store has, unless it has been written or removed since it began to load. */
  synchronized boolean finishLoading(Version stored) {
    boolean taken = awaitsValue();
    if (taken) {
      set(stored);
      // A key that is read only once, as in a walk over the world, is the first to be evicted.
      use = READ_EARLIER;
    }
    return taken;
  }

  /** The caller holds the entry's lock, and has checked that it is not removed. */
  void set(Version version) {
    CHANGES.lazySet(this, changes + 1);
    VarHandle.storeStoreFence();
    byte[] value = version.bytes();
    if (value == null || value.length > MAX_COPIED_BYTES || bytes == null || use == NEVER_READ) {
      state = State.SHARED;
      bytes = value;
    } else {
      if (state != State.BUFFERED || bytes.length < value.length) {
        state = State.BUFFERED;
        bytes = new byte[value.length + 8];
      }
      System.arraycopy(value, 0, bytes, 0, value.length);
      length = value.length;
    }
    sequence = version.sequence();
    stamp = version.stamp();
    writer = version.writer();
    CHANGES.lazySet(this, changes + 1);
  }

  /** Returns the memory that this frees. The caller holds the entry's lock. */
  int markRemoved() {
    int freed = removed ? 0 : heapBytes();
    removed = true;
    return freed;
  }

  /** If this is false, the key has not been written since {@code read} was taken from here. */
  boolean mayHaveChangedSince(Version read) {
    return removed || sequence != read.sequence();
  }

  void markRead() {
    if (use != READ_LATELY) {
      use = READ_LATELY;
    }
  }

  /** Returns whether its key was read since the last call. */
  boolean clearReadMark() {
    boolean wasRead = use == READ_LATELY;
    if (wasRead) {
      use = READ_EARLIER;
    }
    return wasRead;
  }

  /** Only what is being read earns a place: a bulk load or a silent player must not fill it. */
  boolean isWorthKeeping() {
    return use != NEVER_READ && isPresent();
  }

  boolean isPresent() {
    return bytes != null;
  }

  boolean isLoading() {
    return state == State.LOADING;
  }

  boolean isRemoved() {
    return removed;
  }

  long sequence() {
    return sequence;
  }

  int heapBytes() {
    byte[] value = bytes;
    return isLoading()
        ? 0
        : OVERHEAD_BYTES + key.encodedBytes() + (value == null ? 0 : value.length);
  }
}
