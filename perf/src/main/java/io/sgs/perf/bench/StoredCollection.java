package io.sgs.perf.bench;

import com.google.common.collect.Iterators;
import io.sgs.app.AppContext;
import io.sgs.app.util.ScalableDeque;
import io.sgs.app.util.ScalableHashMap;
import io.sgs.app.util.ScalableHashSet;
import io.sgs.app.util.ScalableList;
import io.sgs.app.util.ScalableSortedMap;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The five collections, with the same few operations on each. Entries are numbered from 0. */
public enum StoredCollection {
  HASH_MAP,
  HASH_SET,
  SORTED_MAP,
  DEQUE,
  LIST;

  private static final String NAME = "collection";
  private static final int FILLED_AT_ONCE = 250_000;

  void create(BenchServer server, int entries) throws Exception {
    server.run(() -> AppContext.getDataManager().setBinding(NAME, newEmpty()));
    for (int start = 0; start < entries; start += FILLED_AT_ONCE) {
      int first = start;
      int end = Math.min(entries, first + FILLED_AT_ONCE);
      server.run(() -> LongStream.range(first, end).forEach(entry -> add(2 * entry)));
    }
  }

  /** Reads all of the collection, which brings it into the server's cache. */
  void load(BenchServer server, int entries) throws Exception {
    server.run(
        () -> {
          Collection<Long> all =
              (this == HASH_MAP || this == SORTED_MAP) ? map().keySet() : collection();
          check(all.size() == entries);
          if (this == DEQUE || this == LIST) { // Their sizes are found without reading everything.
            check(Iterators.size(all.iterator()) == entries);
          }
        });
  }

  private Object newEmpty() {
    return switch (this) {
      case HASH_MAP -> new ScalableHashMap<>();
      case HASH_SET -> new ScalableHashSet<>();
      case SORTED_MAP -> new ScalableSortedMap<>();
      case DEQUE -> new ScalableDeque<>();
      case LIST -> new ScalableList<>();
    };
  }

  /** Finds an entry: a list's by its index, and a deque's by its value. */
  void find(int entry) {
    long key = 2L * entry;
    check(
        switch (this) {
          case HASH_MAP, SORTED_MAP -> map().get(key) != null;
          case HASH_SET, DEQUE -> collection().contains(key);
          case LIST -> list().get(entry) == key;
        });
  }

  /** Adds a new key next to an entry's; to a deque, at its back. */
  void addBeside(int entry) {
    if (this == LIST) {
      list().add(entry, 2L * entry + 1);
    } else {
      add(2L * entry + 1);
    }
  }

  /** Removes what {@link #addBeside} added; from a deque, its first element. */
  void removeBeside(int entry) {
    long key = 2L * entry + 1;
    check(
        switch (this) {
          case HASH_MAP, SORTED_MAP -> map().remove(key) != null;
          case HASH_SET -> collection().remove(key);
          case DEQUE -> ((Deque<?>) collection()).pollFirst() != null;
          case LIST -> list().remove(entry) == key;
        });
  }

  /** With {@link #removeBeside}, turns a deque round, so that every entry can still be found. */
  static void copyFirstToBack() {
    var deque = (Deque<Long>) collection();
    deque.addLast(deque.getFirst());
  }

  private void add(long key) {
    check(
        (this == HASH_MAP || this == SORTED_MAP)
            ? map().put(key, key) == null
            : collection().add(key));
  }

  static List<Long> list() {
    return (List<Long>) collection();
  }

  @SuppressWarnings("unchecked")
  private static Collection<Long> collection() {
    return (Collection<Long>) AppContext.getDataManager().getBinding(NAME);
  }

  @SuppressWarnings("unchecked")
  private static Map<Long, Long> map() {
    return (Map<Long, Long>) AppContext.getDataManager().getBinding(NAME);
  }

  private static void check(boolean worked) {
    if (!worked) {
      throw new IllegalStateException("The collection does not hold what it should.");
    }
  }
}
