package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.sgs.engine.commit.CacheEntry;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses what to load together with one attempt's miss, and has the cache hold that until the
 * attempt can read it. A wrong guess costs some room in an answer, and is no part of what the
 * attempt has read. The attempt's worker owns this.
 *
 * <p>Code that walks names, members or ids mostly reads the object of each. So a miss of one of
 * those loads the ones after it in the page. Any other miss is left to {@link SeenReferences}.
 */
final class Prefetch {
  /** Code that wants only the first name of a range must not load a page of objects for it. */
  private static final int FIRST_KEYS = 1;

  private static final int MAX_KEYS = BatchLoader.MAX_KEYS_PER_QUERY - 1;
  private static final int MAX_HELD = 4 * MAX_KEYS;

  private final Versions versions;
  private final Queue<Key> held = new ArrayDeque<>();
  private boolean missedInPage;

  Prefetch(Versions versions) {
    this.versions = versions;
  }

  /** Returns empty entries for the keys that are likely to follow a miss. They must be loaded. */
  List<CacheEntry> after(
      Key missed, Iterable<ScanPages.Page> pages, SeenReferences seen, Predicate<Key> isRead) {
    for (ScanPages.Page page : pages) {
      List<Key> rest =
          page.versions().values().stream()
              .flatMap(Prefetch::keysReadFor)
              .dropWhile(key -> !key.equals(missed))
              .limit(1 + (missedInPage ? MAX_KEYS : FIRST_KEYS))
              .toList();
      if (!rest.isEmpty()) {
        missedInPage = true;
        return reserve(rest, missed);
      }
    }
    return reserve(seen.likelyAfter(missed, isRead, MAX_KEYS), missed);
  }

  /** What is read, in order, by code that comes to a scanned record and uses its object. */
  private static Stream<Key> keysReadFor(Version scanned) {
    Key key = scanned.key();
    return switch (key.space()) {
      case BINDING, SERVICE_BINDING ->
          Stream.of(
              key, Key.of(Space.OBJECT, Longs.fromByteArray(requireNonNull(scanned.bytes()))));
      case MEMBER, MEMBERSHIP -> Stream.of(Key.of(Space.OBJECT, key.second()));
      default -> Stream.of(key);
    };
  }

  private List<CacheEntry> reserve(List<Key> keys, Key missed) {
    var empty = new ArrayList<CacheEntry>();
    for (Key key : keys) {
      // The missed key is no prefetch, even where a second name or reference leads to it.
      if (!key.equals(missed)) {
        versions.hold(key);
        held.add(key);
        CacheEntry entry = versions.entryFor(key);
        if (entry.awaitsValue()) {
          empty.add(entry);
        }
      }
    }
    releaseDownTo(MAX_HELD);
    return empty;
  }

  void releaseAll() {
    releaseDownTo(0);
  }

  private void releaseDownTo(int count) {
    while (held.size() > count) {
      versions.release(held.remove());
    }
  }
}
