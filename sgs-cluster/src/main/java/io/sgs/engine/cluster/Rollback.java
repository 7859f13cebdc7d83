package io.sgs.engine.cluster;

import com.google.common.collect.Sets;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** What one refusal or hint took back: some commits, and all that was believed of some keys. */
final class Rollback {
  private final Set<Long> sequences = new HashSet<>();
  private final Set<Object> orders = Sets.newIdentityHashSet();
  private final Set<Key> keys = new HashSet<>();
  private final NavigableSet<Key> scannedKeys = new TreeSet<>();

  Rollback(List<Key> stale) {
    stale.forEach(this::add);
  }

  void add(SpeculativeAttempt undone) {
    sequences.add(undone.sequence());
    orders.add(undone.order());
    undone.writes().forEach(write -> add(write.key()));
  }

  private void add(Key key) {
    if (key.space().isRead() && keys.add(key) && key.space().isScanned()) {
      scannedKeys.add(key);
    }
  }

  /** Whether the attempt may rest on any of it. */
  boolean hits(SpeculativeAttempt attempt) {
    if (orders.contains(attempt.order())) {
      return true;
    }
    for (Version read : attempt.reads()) {
      if (keys.contains(read.key())) {
        return true;
      }
    }
    return attempt.dependsOnAny(sequences)
        || (!scannedKeys.isEmpty() && attempt.rangeReads().stream().anyMatch(this::hasKeyIn));
  }

  private boolean hasKeyIn(KeyRange range) {
    Key first = scannedKeys.ceiling(range.from());
    return first != null && range.contains(first);
  }

  /** Whether any of its keys is in the range, which may be one of objects. */
  boolean touches(KeyRange range) {
    return range.from().space().isScanned()
        ? hasKeyIn(range)
        : keys.stream().anyMatch(range::contains);
  }

  boolean undid(Version version) {
    return sequences.contains(version.sequence());
  }

  Set<Key> keys() {
    return keys;
  }

  int size() {
    return 1 + keys.size() + sequences.size();
  }
}
