package io.sgs.engine.commit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The latest committed version of every key: an overlay, over a cache, over the store.
 *
 * <p>A commit, deletions included, stays in the overlay until it is durable and no running attempt
 * started before it. So an attempt learns whether anything changed since its start from the overlay
 * alone, and the cache may forget whatever it likes. A version reaches the cache before it leaves
 * the overlay, and a load that finds its key in the overlay is discarded, so the cache is never
 * stale where the overlay is silent, unless another node has written the key.
 *
 * <p>The store is read outside every lock, because a database may take seconds to answer, and the
 * writer changes the cache under the commit lock. A change to the cache first cancels the key's
 * load, whose result may be older than the change.
 */
public final class Versions {
  private final Store store;
  private final Cache<Key, Version> cache;
  private final ConcurrentMap<Key, Version> overlay = new ConcurrentHashMap<>(4096);
  private final ConcurrentNavigableMap<Key, Version> orderedOverlay = new ConcurrentSkipListMap<>();

  /** A token for each key that is being loaded. Removing it cancels the loads that hold it. */
  private final ConcurrentMap<Key, Object> loads = new ConcurrentHashMap<>();

  // Caffeine's own statistics would count, and time, each retirement as a load.
  private final LongAdder hits = new LongAdder();
  private final LongAdder misses = new LongAdder();
  private boolean countsHits; // set before the workers start

  public Versions(Store store, Cache<Key, Version> cache) {
    this.store = store;
    this.cache = cache;
  }

  /** A cache that does its upkeep on the calling thread, which is cheaper than waking another. */
  public static Cache<Key, Version> newCache(long maxBytes) {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(maxBytes)
        .<Key, Version>weigher((key, version) -> version.heapBytes())
        .build();
  }

  public void countHits() {
    countsHits = true;
  }

  public long hits() {
    return hits.sum();
  }

  public long misses() {
    return misses.sum();
  }

  Version read(Key key) {
    while (true) {
      Version version = overlay.get(key);
      if (version == null) {
        version = cache.getIfPresent(key);
        if (countsHits && version != null) {
          hits.increment();
        }
      }
      if (version == null) {
        version = load(key);
      }
      if (version != null) {
        return version;
      }
    }
  }

  /** Returns null if the load was cancelled, or another of the same key finished first. */
  private @Nullable Version load(Key key) {
    misses.increment();
    Object token = loads.computeIfAbsent(key, unused -> new Object());
    try {
      Version stored = store.read(key);
      var accepted = new Version[1];
      // Whoever cancels the load waits for this, and then finds its result in the cache.
      loads.computeIfPresent(
          key,
          (same, current) -> {
            if (current.equals(token) && !overlay.containsKey(key)) {
              cache.put(key, stored);
              accepted[0] = stored;
            }
            return current;
          });
      return accepted[0];
    } finally {
      loads.remove(key, token);
    }
  }

  List<Version> scan(KeyRange range, int limit) {
    return LayeredScan.scan(orderedOverlayOf(range), store::scan, range, limit);
  }

  /**
   * Ranges of objects are read so rarely that their reader pays for the order, by a pass over the
   * whole overlay. Keeping objects in order would slow every commit.
   */
  private NavigableMap<Key, Version> orderedOverlayOf(KeyRange range) {
    return range.from().space().isScanned()
        ? orderedOverlay
        : new TreeMap<>(Maps.filterKeys(overlay, range::contains));
  }

  @Nullable Version recent(Key key) {
    return overlay.get(key);
  }

  Collection<Version> recentIn(KeyRange range) {
    return range.of(orderedOverlayOf(range)).values();
  }

  boolean changedSince(long sequence, Key key) {
    Version recent = overlay.get(key);
    return recent != null && recent.sequence() > sequence;
  }

  boolean changedSince(long sequence, KeyRange range) {
    for (Version recent : recentIn(range)) {
      if (recent.sequence() > sequence) {
        return true;
      }
    }
    return false;
  }

  /** Called under the commit lock. Returns the overlay's version that this one replaces. */
  @Nullable Version install(Version version) {
    if (version.key().space().isScanned()) {
      orderedOverlay.put(version.key(), version);
    }
    return overlay.put(version.key(), version);
  }

  /** Moves a durable version out of the overlay, unless a later one has replaced it. */
  void retire(Version version) {
    Key key = version.key();
    if (overlay.get(key) != version) {
      return;
    }
    loads.remove(key);
    // Only what is being read earns a place: a bulk load or a silent player must not fill the
    // cache.
    cache.asMap().computeIfPresent(key, (same, stale) -> version.isPresent() ? version : null);
    if (key.space().isScanned()) {
      orderedOverlay.remove(key, version);
    }
    overlay.remove(key, version);
  }

  /** Leaves the store to answer for these keys. No attempt may count on them any more. */
  void forget(Collection<Key> keys) {
    for (Key key : keys) {
      evict(key);
      if (overlay.remove(key) != null && key.space().isScanned()) {
        orderedOverlay.remove(key);
      }
    }
  }

  /** Only for a shared store, whose cache may be stale. */
  void cache(Version version) {
    cache.put(version.key(), version);
  }

  boolean isShared() {
    return store instanceof SharedStore;
  }

  void evict(Key key) {
    loads.remove(key);
    cache.invalidate(key);
  }
}
