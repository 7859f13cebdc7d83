package io.sgs.engine.postgres;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The ranges that a batch has read. Each is checked by a digest of its keys and stamps as they were
 * before the batch. That leaves out the <em>hidden</em> keys, which the batch had written by then.
 */
final class RangeChecks {
  private final NavigableSet<Key> written = new TreeSet<>();

  /** Few batches read a range of objects, so their keys join {@link #written} only if one does. */
  private final List<Key> unsortedObjects = new ArrayList<>();

  private final List<KeyRange> ranges = new ArrayList<>();
  private final List<byte[]> digests = new ArrayList<>();
  private final ImmutableIntArray.Builder hiddenRanges = ImmutableIntArray.builder();
  private final List<byte[]> hiddenKeys = new ArrayList<>();

  /** Call this in the batch's order, after a transaction's own scans. */
  void written(Key key) {
    if (key.space().isScanned()) {
      written.add(key);
    } else if (key.space() == Space.OBJECT) {
      unsortedObjects.add(key);
    }
  }

  /** Returns the check's number, from 1. */
  int add(StoreTransaction.Scan scan) {
    KeyRange range = scan.range();
    ranges.add(range);
    if (range.from().space() == Space.OBJECT) {
      written.addAll(unsortedObjects);
      unsortedObjects.clear();
    }
    var hidden = new HashSet<>(scan.hidden());
    hidden.addAll(written.subSet(range.from(), range.to()));
    for (Key key : hidden) {
      hiddenRanges.add(ranges.size());
      hiddenKeys.add(IndexedKeys.of(key));
    }
    var stamps = new TreeMap<byte[], Long>(Arrays::compareUnsigned);
    for (Version found : scan.found()) {
      if (!hidden.contains(found.key())) {
        stamps.put(IndexedKeys.of(found.key()), found.stamp());
      }
    }
    Hasher digest = Hashing.sha256().newHasher();
    stamps.forEach(
        (key, stamp) ->
            digest
                .putBytes(Longs.toByteArray(stamp))
                .putBytes(Ints.toByteArray(key.length))
                .putBytes(key));
    digests.add(digest.hash().asBytes());
    return ranges.size();
  }

  int size() {
    return ranges.size();
  }

  void addArguments(List<Object> arguments) {
    arguments.add(ranges.stream().map(range -> range.from().encode()).toArray(byte[][]::new));
    arguments.add(ranges.stream().map(range -> range.to().encode()).toArray(byte[][]::new));
    arguments.add(digests.toArray(byte[][]::new));
    arguments.add(hiddenRanges.build().toArray());
    arguments.add(hiddenKeys.toArray(byte[][]::new));
  }
}
