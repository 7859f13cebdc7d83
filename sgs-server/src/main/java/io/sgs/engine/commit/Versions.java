package io.sgs.engine.commit;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The latest committed version of each key that is in memory. Thread-safe.
 *
 * <p>One map serves both as the cache and as the record of recent commits. A committed version,
 * even a deletion, is <em>pinned</em> until it is durable and no running attempt started before it.
 * So an attempt learns from this map alone whether a key has changed since its start, and the store
 * is up to date for every key that the map lacks.
 *
 * <p>The store is read outside every lock, because a database may take seconds to answer. A load
 * first leaves a placeholder in the map, and its result counts only if it replaces that
 * placeholder. A commit of the key in between takes the placeholder away.
 *
 * <p>Eviction is the clock algorithm: an iterator goes round the map, and removes the versions that
 * are not pinned and have not been read since it last passed them.
 */
public final class Versions {
  /** Eviction gives up for the moment after passing over this many pinned versions. */
  private static final int MAX_PINNED_PASSED = 256;

  /** A placeholder has this very array, which no real version has. */
  private static final byte[] LOADING = {};

  private final Store store;
  private final Backlog backlog;
  private final long maxBytes;
  private final ConcurrentMap<Key, Version> latest = new ConcurrentHashMap<>(4096);

  /** The pinned versions of the spaces that transactions scan. */
  private final ConcurrentNavigableMap<Key, Version> ordered = new ConcurrentSkipListMap<>();

  private final AtomicLong heldBytes = new AtomicLong();
  private final LongAdder hits = new LongAdder();
  private final LongAdder misses = new LongAdder();
  private final ReentrantLock evicting = new ReentrantLock();

  @GuardedBy("evicting")
  private Iterator<Version> hand = Collections.emptyIterator();

  private volatile long unpinnedThrough; // Only the writer changes it.

  /** Pinned versions count against {@code backlog}, and the rest against {@code maxBytes}. */
  public Versions(Store store, Backlog backlog, long maxBytes) {
    this.store = store;
    this.backlog = backlog;
    this.maxBytes = maxBytes;
  }

  public long hits() {
    return hits.sum();
  }

  public long misses() {
    return misses.sum();
  }

  /** An attempt reports its hits as it ends, which is cheaper than counting each. */
  void countHits(int count) {
    hits.add(count);
  }

  /** Returns null if the key is not in memory. */
  @Nullable Version find(Key key) {
    Version version = latest.get(key);
    if (version == null || version.bytes() == LOADING) {
      return null;
    }
    version.markRead();
    return version;
  }

  Version load(Key key) {
    misses.increment();
    while (true) {
      var own = new Version(key, LOADING);
      Version present = Objects.requireNonNullElse(latest.putIfAbsent(key, own), own);
      if (present.bytes() != LOADING) {
        return present;
      }
      Version stored;
      try {
        stored = store.read(key);
      } catch (RuntimeException | Error failure) {
        latest.remove(key, present);
        throw failure;
      }
      stored.markLoaded();
      if (latest.replace(key, present, stored)) {
        heldBytes.addAndGet(stored.heapBytes());
        evict();
        return stored;
      }
    }
  }

  List<Version> scanStore(KeyRange range, int limit) {
    return store.scan(range, limit);
  }

  /** Returns null unless the key's latest version is pinned. */
  @Nullable Version pinned(Key key) {
    Version version = latest.get(key);
    return version != null && isPinned(version) ? version : null;
  }

  NavigableMap<Key, Version> pinnedInScannedSpaces() {
    return ordered;
  }

  /**
   * Makes a version its key's latest, and returns the one that it replaces. The caller holds the
   * commit lock.
   */
  public @Nullable Version install(Version version) {
    if (version.key().space().isScanned() && isPinned(version)) {
      ordered.put(version.key(), version);
    }
    Version replaced = latest.put(version.key(), version);
    if (replaced != null) {
      version.takePlaceOf(replaced);
    }
    int growth = version.heapBytes() - weightOf(replaced);
    if (growth != 0) {
      heldBytes.addAndGet(growth);
    }
    return replaced;
  }

  /** Unpins {@code writes}, and says that no commit up to {@code sequence} needs to be pinned. */
  void unpin(List<Version> writes, long sequence) {
    unpinnedThrough = sequence;
    for (Version write : writes) {
      Space space = write.key().space();
      if (space.isScanned()) {
        ordered.remove(write.key(), write);
      }
      // Only what is being read earns a place: a bulk load or a silent player must not fill it.
      if (space.isRead() && !(write.isPresent() && write.wasEverRead())) {
        remove(write);
      }
    }
  }

  /** Leaves the store to answer for a key, unless its version is pinned. */
  public void evict(Key key) {
    Version version = latest.get(key);
    if (version != null && !isPinned(version)) {
      remove(version);
    }
  }

  /** Leaves the store to answer for a key, pinned or not. The caller holds the commit lock. */
  public void forget(Key key) {
    for (Version version = latest.get(key); version != null; version = latest.get(key)) {
      remove(version);
    }
    ordered.remove(key);
  }

  /** Brings the cache back within its size, unless another thread is at it. */
  void evict() {
    if (isOverLimit() && evicting.tryLock()) {
      try {
        turnHand();
      } finally {
        evicting.unlock();
      }
    }
  }

  @GuardedBy("evicting")
  private void turnHand() {
    int pinned = 0;
    // Two whole laps remove all that can go, unless readers keep marking it.
    for (int laps = 0; laps <= 2 && pinned < MAX_PINNED_PASSED && isOverLimit(); ) {
      if (!hand.hasNext()) {
        hand = latest.values().iterator();
        laps++;
        continue;
      }
      Version version = hand.next();
      if (isPinned(version) || version.bytes() == LOADING) {
        pinned++;
      } else if (!version.clearReadMark()) {
        remove(version);
      }
    }
  }

  private boolean isOverLimit() {
    return heldBytes.get() - backlog.bytes() > maxBytes;
  }

  private boolean isPinned(Version version) {
    return version.sequence() > unpinnedThrough;
  }

  private void remove(Version version) {
    // The mark comes first, so that it is set by the time that anyone can load the key again.
    version.markReplaced();
    if (latest.remove(version.key(), version)) {
      heldBytes.addAndGet(-weightOf(version));
    }
  }

  private static int weightOf(@Nullable Version version) {
    return version == null || version.bytes() == LOADING ? 0 : version.heapBytes();
  }
}
