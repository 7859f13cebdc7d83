package io.sgs.engine.commit;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import java.util.HashSet;
import java.util.Set;

/** What a task has read in the attempts that it lost, and so will probably read again. */
public final class ReadSet {
  private final Set<Key> keys = new HashSet<>();
  private final Set<KeyRange> ranges = new HashSet<>();

  public void add(Attempt attempt) {
    attempt.reads().forEach(read -> keys.add(read.key()));
    ranges.addAll(attempt.rangeReads());
  }

  boolean covers(Key key) {
    return keys.contains(key)
        || (!ranges.isEmpty() && ranges.stream().anyMatch(range -> range.contains(key)));
  }
}
