package io.sgs.engine.commit;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads a range from newer versions, deletions included, laid over older ones. */
final class LayeredScan {
  interface Older {
    List<Version> scan(KeyRange range, int limit);
  }

  private LayeredScan() {}

  /**
   * Looks at {@code newer} first, so a version that moves from there to {@code older} meanwhile is
   * not missed.
   */
  static List<Version> scan(
      NavigableMap<Key, Version> newer, Older older, KeyRange range, int limit) {
    var merged = new TreeMap<Key, Version>();
    KeyRange needed = range;
    long present = 0;
    for (Version version : range.of(newer).values()) {
      merged.put(version.key(), version);
      if (version.isPresent() && ++present == limit) {
        needed = range.through(version.key());
        break;
      }
    }
    long deleted = merged.size() - present;
    List<Version> beneath = older.scan(needed, (int) Math.min(Integer.MAX_VALUE, limit + deleted));
    if (merged.isEmpty()) {
      return beneath;
    }
    beneath.forEach(version -> merged.putIfAbsent(version.key(), version));
    return merged.values().stream().filter(Version::isPresent).limit(limit).toList();
  }
}
