package io.sgs.engine.commit;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
 * first leaves an empty {@link CacheEntry} in the map, and its result counts only if that entry is
 * still empty. A commit of the key in between has filled it.
 *
 * <p>Locks are taken in the order commit lock, {@code evicting}, and then one entry.
 *
 * <p>Eviction is the clock algorithm: an iterator goes round the map, and removes the entries that
 * are not pinned and have not been read since it last passed them. It also passes over the keys
 * that are <em>held</em>, because they were loaded for an event that has yet to read them. Holds
 * may take the cache over its size by as much as the backlog's limit, and beyond that are ignored.
 */
public final class Versions {
  /** Eviction gives up for the moment after passing over this many pinned versions. */
  private static final int MAX_PINNED_PASSED = 256;

  private final Store store;
  private final Backlog backlog;
  private final long maxBytes;
  private final ConcurrentMap<Key, CacheEntry> entries = new ConcurrentHashMap<>(4096);

  /** The pinned versions of the spaces that transactions scan. */
  private final ConcurrentNavigableMap<Key, Version> ordered = new ConcurrentSkipListMap<>();

  private final Multiset<Key> holds = ConcurrentHashMultiset.create();

  private final AtomicLong usedBytes = new AtomicLong();
  private final LongAdder hits = new LongAdder();
  private final LongAdder misses = new LongAdder();
  private final ReentrantLock evicting = new ReentrantLock();

  @GuardedBy("evicting")
  private Iterator<CacheEntry> hand = Collections.emptyIterator();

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
  @Nullable CachedVersion find(Key key) {
    CacheEntry entry = entries.get(key);
    if (entry == null) {
      return null;
    }
    CachedVersion version = entry.read();
    if (version != null) {
      entry.markRead();
    }
    return version;
  }

  /**
   * Returns the latest version of a key that was not in memory.
   *
   * @param filler returns once an empty entry has a value, or has been removed
   */
  public Version load(Key key, Consumer<CacheEntry> filler) {
    misses.increment();
    while (true) {
      CacheEntry entry = entryFor(key);
      CachedVersion version = entry.read();
      if (version == null) {
        filler.accept(entry);
        version = entry.read();
      }
      if (version != null) {
        return version;
      }
    }
  }

  /** If the key is not in memory, its entry is empty, and must be filled or abandoned. */
  public CacheEntry entryFor(Key key) {
    return entries.computeIfAbsent(key, CacheEntry::new);
  }

  /** Reads the store on this thread. */
  public void fillFromStore(CacheEntry entry) {
    try {
      fill(entry, store.read(entry.key));
    } finally {
      abandon(entry);
    }
  }

  /** Takes the store's answer to a question that was asked after the entry was made. */
  public void fill(CacheEntry entry, Version stored) {
    finishLoading(entry, stored);
    evict();
  }

  /** Removes the entry if it is still empty. */
  public void abandon(CacheEntry entry) {
    removeIf(entry, CacheEntry::isLoading);
  }

  /** Keeps a key from being evicted for lack of room, until each hold on it is released. */
  public void hold(Key key) {
    holds.add(key);
  }

  public void release(Key key) {
    holds.remove(key);
  }

  List<Version> scanStore(KeyRange range, int limit) {
    return store.scan(range, limit);
  }

  /** Returns null unless the key's latest version is pinned. */
  @Nullable Version pinned(Key key) {
    CacheEntry entry = entries.get(key);
    return entry != null && isPinned(entry) ? entry.read() : null;
  }

  NavigableMap<Key, Version> pinnedInScannedSpaces() {
    return ordered;
  }

  /**
   * Makes a write its key's latest version, and adds it to the open batch's writes, where it takes
   * the place of an earlier one of that key. The caller holds the commit lock.
   */
  void install(CachedVersion write, List<Version> openWrites, long sealedSequence) {
    if (write.key().space().isScanned()) {
      ordered.put(write.key(), write);
    }
    for (CacheEntry entry = write.entry; ; entry = null) {
      entry = entry != null ? entry : entries.computeIfAbsent(write.key(), CacheEntry::new);
      synchronized (entry) {
        if (entry.isRemoved()) {
          continue;
        }
        if (entry.sequence() > sealedSequence) {
          write.setRewrite(openWrites.set(entry.indexInBatch, write).isRewrite());
        } else {
          write.setRewrite(entry.isPresent());
          entry.indexInBatch = openWrites.size();
          openWrites.add(write);
        }
        int before = entry.heapBytes();
        entry.set(write);
        if (entry.heapBytes() != before) {
          usedBytes.addAndGet(entry.heapBytes() - before);
        }
        // A write keeps its entry only if that may have to be removed when the write is unpinned.
        write.entry = entry.isWorthKeeping() ? null : entry;
        return;
      }
    }
  }

  /** Caches what the store is believed to have, unless the key is in memory. */
  public void prefill(Version stored) {
    finishLoading(
        entries.computeIfAbsent(stored.key(), CacheEntry::new),
        new Version(stored.key(), stored.bytes(), stored.stamp()));
  }

  /** Returns null if the key is not in memory. This does not count as a use of the key. */
  public @Nullable Version peek(Key key) {
    CacheEntry entry = entries.get(key);
    return entry == null ? null : entry.read();
  }

  /** Whether the cache is so far from full that it can take what nobody has asked for. */
  public boolean hasRoom() {
    return usedBytes.get() < maxBytes - maxBytes / 4;
  }

  private void finishLoading(CacheEntry entry, Version stored) {
    synchronized (entry) {
      if (entry.finishLoading(stored)) {
        usedBytes.addAndGet(entry.heapBytes());
      }
    }
  }

  /** Unpins {@code writes}, and says that no commit up to {@code sequence} needs to be pinned. */
  void unpin(List<Version> writes, long sequence) {
    unpinnedThrough = sequence;
    for (Version write : writes) {
      if (write.key().space().isScanned()) {
        ordered.remove(write.key(), write);
      }
      if (write instanceof CachedVersion cached && cached.entry != null) {
        removeIf(cached.entry, entry -> !isPinned(entry) && !entry.isWorthKeeping());
      }
    }
  }

  /** Leaves the store to answer for a key, unless its version is pinned. */
  public void evict(Key key) {
    removeIf(entries.get(key), entry -> !isPinned(entry));
  }

  /** Leaves the store to answer for every key that is not pinned. */
  public void evictAll() {
    entries.keySet().forEach(this::evict);
  }

  /** Leaves the store to answer for a key, pinned or not. The caller holds the commit lock. */
  public void forget(Key key) {
    removeIf(entries.get(key), entry -> true);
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
        hand = entries.values().iterator();
        laps++;
        continue;
      }
      CacheEntry entry = hand.next();
      if (isPinned(entry) || entry.isLoading() || isHeld(entry)) {
        pinned++;
      } else if (!entry.clearReadMark()) {
        removeIf(entry, same -> !isPinned(same));
      }
    }
  }

  private boolean isOverLimit() {
    return excessBytes() > 0;
  }

  private long excessBytes() {
    return usedBytes.get() - backlog.bytes() - maxBytes;
  }

  private boolean isHeld(CacheEntry entry) {
    return holds.contains(entry.key) && excessBytes() <= backlog.limitBytes();
  }

  private boolean isPinned(CacheEntry entry) {
    return entry.sequence() > unpinnedThrough;
  }

  private void removeIf(@Nullable CacheEntry entry, Predicate<CacheEntry> unwanted) {
    if (entry != null) {
      synchronized (entry) {
        if (unwanted.test(entry)) {
          // The mark comes first, so that it is set by the time that anyone can load the key again.
          usedBytes.addAndGet(-entry.markRemoved());
          entries.remove(entry.key, entry);
        }
      }
    }
  }
}
