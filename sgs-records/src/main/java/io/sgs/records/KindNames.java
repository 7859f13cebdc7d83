package io.sgs.records;

import java.util.Set;
import java.util.TreeSet;

/**
 * Answers {@code sgs/kind}, by which a client tells a mistyped name from a kind of map that it is
 * not yet subscribed to. A game need not declare its kinds, so those in the world count too.
 */
final class KindNames {
  private static final int MAX_KINDS = 256;

  private KindNames() {}

  /** Refuses an unknown name. Every name passes if the game declares no kind, or has too many. */
  static void check(Api api, String name) {
    if (api.kindNames().isEmpty() || api.kindNames().contains(name)) {
      return;
    }
    Set<String> names = new TreeSet<>(api.kindNames());
    for (String kind = StoredMap.kindAfter(null); kind != null; kind = StoredMap.kindAfter(kind)) {
      names.add(kind);
      if (kind.equals(name) || names.size() > MAX_KINDS) {
        return;
      }
    }
    throw new Refusal(
        Wire.UNKNOWN_KIND,
        "The game has no kind of map named '%s'. Correct the name, or declare it with api.mirror. The game's kinds are: %s."
            .formatted(Wire.shorten(name, 64), String.join(", ", names)));
  }
}
