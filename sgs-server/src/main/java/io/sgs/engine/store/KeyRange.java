package io.sgs.engine.store;

import java.util.List;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The keys of one space from {@code from} up to, but not including, {@code to}. */
public record KeyRange(Key from, Key to) {
  /** All keys with this number; for names, that is 0. */
  public static KeyRange under(Space space, long number) {
    return new KeyRange(Key.of(space, number), Key.of(space, number + 1));
  }

  public static KeyRange all(Space space) {
    return new KeyRange(Key.of(space, 0), Key.of(space, Long.MAX_VALUE));
  }

  public KeyRange after(Key key) {
    return new KeyRange(key.successor(), to);
  }

  public KeyRange through(Key key) {
    return new KeyRange(from, key.successor());
  }

  public boolean contains(Key key) {
    return from.compareTo(key) <= 0 && key.compareTo(to) < 0;
  }

  public <V> NavigableMap<Key, V> of(NavigableMap<Key, V> map) {
    return map.subMap(from, true, to, false);
  }

  /**
   * Walks the range in bounded memory. {@code firstPage} gives the first few versions of a range.
   */
  public Iterable<List<Version>> inPages(Function<KeyRange, List<Version>> firstPage) {
    return () ->
        Stream.iterate(
                firstPage.apply(this),
                page -> !page.isEmpty(),
                page -> firstPage.apply(after(page.get(page.size() - 1).key())))
            .iterator();
  }
}
