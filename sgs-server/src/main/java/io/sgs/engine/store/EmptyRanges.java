package io.sgs.engine.store;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Ranges of keys that are known to hold nothing, which a scan may jump over.
 *
 * <p>RocksDB keeps a tombstone for each deleted key until a compaction happens to reach it, and an
 * iterator steps over them one by one. A queue that is read from its start, or a list of names
 * after a purge, would get slower with every removal. So the first scan that meets a long run of
 * tombstones notes where it ends.
 *
 * <p>The store reports each write once RocksDB has it, and before the write's commit returns. That
 * splits the range around it, and shortens any search that is under way. A search that begins later
 * sees the write itself. So a range hides no key whose commit has returned.
 */
final class EmptyRanges {
  private static final long MAX_BYTES = 4 << 20;
  private static final long ENTRY_BYTES = 200;

  private static final class Range {
    final Key from;
    volatile Key to;
    volatile boolean used; // It has been used since the last eviction.

    Range(Key from, Key to) {
      this.from = from;
      this.to = to;
    }

    long heapBytes() {
      return ENTRY_BYTES + from.encodedBytes() + to.encodedBytes();
    }

    boolean contains(Key key) {
      return from.compareTo(key) <= 0 && key.compareTo(to) < 0;
    }
  }

  // Changed under this object's lock. The ranges do not overlap, and may be read without it.
  private final ConcurrentNavigableMap<Key, Range> ranges = new ConcurrentSkipListMap<>();
  private final List<Range> searches = new ArrayList<>();
  private final Set<Space> searchedSpaces = EnumSet.noneOf(Space.class);
  private long heapBytes;

  /** Returns the first key from {@code key} on that is not known to be absent. */
  Key skip(Key key) {
    Range range = rangeAt(key);
    if (range == null) {
      return key;
    }
    range.used = true;
    return range.to;
  }

  /**
   * Finds out how much of the start of {@code range} is empty, and returns where that ends.
   *
   * @param firstKeyIn returns the first key that is present in a range, or else the range's end
   */
  Key search(KeyRange range, Function<KeyRange, Key> firstKeyIn) {
    Range search;
    KeyRange unknown;
    synchronized (this) {
      Key next = ranges.higherKey(range.from());
      unknown = new KeyRange(range.from(), next == null ? range.to() : min(range.to(), next));
      search = new Range(unknown.from(), unknown.to());
      searches.add(search);
      searchedSpaces.add(range.from().space());
    }
    Key present = range.from();
    try {
      present = firstKeyIn.apply(unknown);
    } finally {
      synchronized (this) {
        searches.remove(search);
        search.to = min(search.to, present);
        merge(search.from, search.to);
      }
    }
    return search.to;
  }

  synchronized void written(List<Version> writes) {
    if (ranges.isEmpty() && searches.isEmpty()) {
      return;
    }
    for (Version write : writes) {
      if (write.isPresent() && searchedSpaces.contains(write.key().space())) {
        written(write.key());
      }
    }
  }

  private void written(Key key) {
    for (Range search : searches) {
      if (search.contains(key)) {
        search.to = key;
      }
    }
    Range range = rangeAt(key);
    if (range != null) {
      remove(range);
      add(range.from, key, range.used);
      add(key.successor(), range.to, false);
      evictIfFull();
    }
  }

  /** Adds a range, joined to those that it touches. */
  private void merge(Key from, Key to) {
    Key start = from;
    Key end = to;
    for (Map.Entry<Key, Range> last = ranges.floorEntry(to);
        last != null && last.getValue().to.compareTo(from) >= 0;
        last = ranges.floorEntry(to)) {
      Range touched = last.getValue();
      start = min(start, touched.from);
      end = max(end, touched.to);
      remove(touched);
    }
    add(start, end, true);
    evictIfFull();
  }

  /** Keeps the ranges that scans have used since the last time, unless those fill half too. */
  private void evictIfFull() {
    if (heapBytes > MAX_BYTES) {
      ranges.values().stream().filter(range -> !range.used).forEach(this::remove);
      for (Range range : ranges.values()) {
        range.used = false;
        if (heapBytes > MAX_BYTES / 2) {
          remove(range);
        }
      }
    }
  }

  private void add(Key from, Key to, boolean used) {
    if (from.compareTo(to) < 0) {
      var range = new Range(from, to);
      range.used = used;
      ranges.put(from, range);
      heapBytes += range.heapBytes();
    }
  }

  private void remove(Range range) {
    ranges.remove(range.from);
    heapBytes -= range.heapBytes();
  }

  private @Nullable Range rangeAt(Key key) {
    Map.Entry<Key, Range> floor = ranges.floorEntry(key);
    return floor != null && floor.getValue().contains(key) ? floor.getValue() : null;
  }
}
