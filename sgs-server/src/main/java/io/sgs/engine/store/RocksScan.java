package io.sgs.engine.store;

import java.util.ArrayList;
import java.util.List;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;

/** One scan of a range, which jumps over the {@link EmptyRanges} and adds those that it meets. */
final class RocksScan {
  /** Stepping over this many tombstones costs about as much as a seek. */
  private static final int TOMBSTONES_WORTH_NOTING = 16;

  private final RocksDatabase database;
  private final DeferredWrites deferred;
  private final EmptyRanges empty;
  private final KeyRange range;
  private final int limit;
  private final long limitBytes;
  private final boolean fillCache;
  private final List<Version> found = new ArrayList<>();
  private long foundBytes;
  private Key next;

  RocksScan(
      RocksDatabase database,
      DeferredWrites deferred,
      EmptyRanges empty,
      KeyRange range,
      int limit,
      long limitBytes,
      boolean fillCache) {
    this.database = database;
    this.deferred = deferred;
    this.empty = empty;
    this.range = range;
    this.limit = limit;
    this.limitBytes = limitBytes;
    this.fillCache = fillCache;
    this.next = range.from();
  }

  List<Version> run() {
    while (!iterate(range.to(), TOMBSTONES_WORTH_NOTING, this::readUpToTombstones)) {
      next = empty.search(new KeyRange(next, range.to()), this::firstKeyIn);
    }
    return found;
  }

  /** Returns true if the scan is complete, and false if many tombstones follow {@link #next}. */
  private boolean readUpToTombstones(RocksDB db, ReadOptions options, RocksIterator keys)
      throws RocksDBException {
    for (boolean placed = false; found.size() < limit && foundBytes < limitBytes; placed = true) {
      Key beyond = empty.skip(next);
      if (beyond.compareTo(range.to()) >= 0) {
        return true;
      }
      if (placed && beyond.equals(next)) {
        keys.next();
      } else {
        next = beyond;
        keys.seek(next.encode());
      }
      if (!keys.isValid()) {
        return reachedTheEnd(keys);
      }
      byte[] encoded = keys.key();
      Key key = decode(encoded);
      byte[] value = deferred.find(key);
      if (value == null) {
        // An iterator can see an update in place half done, and a get cannot.
        value = space().isRewritten() ? db.get(options, encoded) : keys.value();
      }
      var version = new Version(key, value);
      if (version.isPresent()) {
        found.add(version);
        foundBytes += version.heapBytes();
      }
      next = version.key().successor();
    }
    return true;
  }

  private static boolean reachedTheEnd(RocksIterator keys) throws RocksDBException {
    try {
      keys.status();
      return true;
    } catch (RocksDBException stopped) {
      if (stopped.getStatus() != null && stopped.getStatus().getCode() == Status.Code.Incomplete) {
        return false;
      }
      throw stopped;
    }
  }

  private Key firstKeyIn(KeyRange unknown) {
    return iterate(
        unknown.to(),
        0,
        (db, options, keys) -> {
          keys.seek(unknown.from().encode());
          keys.status();
          return keys.isValid() ? decode(keys.key()) : unknown.to();
        });
  }

  private Key decode(byte[] key) {
    return Key.decode(space(), key);
  }

  private Space space() {
    return range.from().space();
  }

  private interface Iteration<T> {
    T apply(RocksDB db, ReadOptions options, RocksIterator keys) throws RocksDBException;
  }

  /**
   * The iterator stops at {@code end}, and after {@code maxTombstones} in a row unless that is 0.
   */
  private <T> T iterate(Key end, int maxTombstones, Iteration<T> iteration) {
    return database.use(
        db -> {
          try (var bound = new Slice(end.encode());
              var options = new ReadOptions();
              RocksIterator keys =
                  db.newIterator(
                      options
                          .setIterateUpperBound(bound)
                          .setFillCache(fillCache)
                          .setMaxSkippableInternalKeys(maxTombstones))) {
            return iteration.apply(db, options, keys);
          }
        });
  }
}
