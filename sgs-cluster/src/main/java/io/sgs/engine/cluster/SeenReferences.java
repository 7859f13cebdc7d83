package io.sgs.engine.cluster;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The references in the objects that one attempt has read, in the order met. It tells when the
 * attempt is following them one after another, as it does through a list, a node of a scalable
 * collection, or a table's index. The attempt's worker owns this.
 */
final class SeenReferences {
  /** Any transaction follows a reference or two that happen to be neighbours. */
  private static final int SHORTEST_RUN = 3;

  /** A run is taken to go on this many times as far again, which bounds the waste if it stops. */
  private static final int GROWTH = 3;

  private static final int MAX_REFERENCES = 1 << 17;
  private static final long[] NONE = {};

  private long[] ids = NONE;
  private int size;

  void add(long id) {
    if (size == MAX_REFERENCES) {
      size /= 2;
      System.arraycopy(ids, size, ids, 0, size); // The older half is forgotten.
    } else if (size == ids.length) {
      ids = Arrays.copyOf(ids, Math.max(8, 2 * size));
    }
    ids[size++] = id;
  }

  /** Returns the objects that follow {@code missed}, if those before it have all been read. */
  List<Key> likelyAfter(Key missed, Predicate<Key> isRead, int limit) {
    int position = missed.space() == Space.OBJECT ? size - 1 : -1;
    while (position >= 0 && ids[position] != missed.number()) {
      position--;
    }
    int run = 0;
    while (run < position && run * GROWTH < limit && isRead.test(keyAt(position - run - 1))) {
      run++;
    }
    if (run < SHORTEST_RUN) {
      return List.of();
    }
    int end = Math.min(size, position + 1 + Math.min(limit, run * GROWTH));
    return IntStream.range(position + 1, end).mapToObj(this::keyAt).toList();
  }

  void clear() {
    ids = NONE;
    size = 0;
  }

  private Key keyAt(int position) {
    return Key.of(Space.OBJECT, ids[position]);
  }
}
