package io.sgs.engine.commit;

import com.google.common.primitives.Ints;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads a range from newer versions, deletions included, laid over older ones. */
public final class LayeredScan {
  public interface Older {
    List<Version> scan(KeyRange range, int limit);
  }

  private static final int FIRST_DELETIONS = 4;

  private LayeredScan() {}

  /**
   * Looks at {@code newer} first, so a version that moves from there to {@code older} meanwhile is
   * not missed.
   */
  public static List<Version> scan(
      NavigableMap<Key, Version> newer, Older older, KeyRange range, int limit) {
    var found = new ArrayList<Version>();
    KeyRange rest = range;
    // The deletions may all lie beyond the answer, so they are taken a few at a time.
    for (long deletions = FIRST_DELETIONS; ; deletions *= 2) {
      int wanted = limit - found.size();
      var merged = new TreeMap<Key, Version>();
      Key last = null;
      long present = 0;
      for (Version version : rest.of(newer).values()) {
        merged.put(version.key(), version);
        if (version.isPresent() ? ++present == wanted : merged.size() - present == deletions) {
          last = version.key();
          break;
        }
      }
      List<Version> beneath =
          older.scan(
              last == null ? rest : rest.through(last),
              Ints.saturatedCast(merged.size() - present + wanted));
      if (merged.isEmpty() && found.isEmpty()) {
        return beneath;
      }
      beneath.forEach(version -> merged.putIfAbsent(version.key(), version));
      merged.values().stream().filter(Version::isPresent).limit(wanted).forEach(found::add);
      if (last == null || found.size() == limit) {
        return found;
      }
      rest = rest.after(last);
    }
  }
}
