package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.sgs.engine.commit.CacheEntry;
import io.sgs.engine.commit.Versions;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Guesses what one attempt will read next. Code that walks names, members or ids mostly reads the
 * object of each, so a miss of one of those loads the ones after it in the page too. The cache
 * holds them until the next guess, or the attempt's end. The attempt's worker owns this.
 */
final class Prefetch {
  /** Code that wants only the first name of a range must not load a page of objects for it. */
  private static final int FIRST_KEYS = 1;

  private static final int MAX_KEYS = BatchLoader.MAX_KEYS_PER_QUERY - 1;

  private final Versions versions;
  private List<Key> held = List.of();
  private int guesses;

  Prefetch(Versions versions) {
    this.versions = versions;
  }

  /** Returns empty entries for the keys that are likely to follow a miss. They must be loaded. */
  List<CacheEntry> after(Key missed, Iterable<ScanPages.Page> pages) {
    for (ScanPages.Page page : pages) {
      List<Key> rest =
          page.versions().values().stream()
              .flatMap(Prefetch::keysReadFor)
              .dropWhile(key -> !key.equals(missed))
              .distinct() // An object may have several names.
              .limit(1 + (guesses == 0 ? FIRST_KEYS : MAX_KEYS))
              .toList();
      if (!rest.isEmpty()) {
        guesses++;
        return reserve(rest.subList(1, rest.size()));
      }
    }
    return List.of();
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

  private List<CacheEntry> reserve(List<Key> keys) {
    keys.forEach(versions::hold);
    release();
    held = keys;
    var empty = new ArrayList<CacheEntry>();
    for (Key key : keys) {
      CacheEntry entry = versions.entryFor(key);
      if (entry.awaitsValue()) {
        empty.add(entry);
      }
    }
    return empty;
  }

  void release() {
    held.forEach(versions::release);
    held = List.of();
  }
}
