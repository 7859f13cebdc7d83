package io.sgs.app.util;

import io.sgs.app.util.HashTrie.Place;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keys and values in a trie. Keys of one hash take rising serials. */
final class HashTable implements Table {
  private static final long serialVersionUID = 1;

  private final HashTrie trie;

  HashTable(int minConcurrency) {
    trie = new HashTrie(minConcurrency);
  }

  /** Adds the entry if its key is new. Otherwise returns the entry in its way. */
  @Nullable Row addIfAbsent(@Nullable Object key, @Nullable Object value) {
    Slots.checkSerializable(key);
    Slots.checkSerializable(value);
    long hash = StableHash.of(key);
    long serial = 0;
    for (Place place; (place = trie.withHash(hash, serial, true)) != null; ) {
      if (Slots.holds(place.keySlot(), key)) {
        return new TrieRow(place);
      }
      serial = place.serial() + 1;
    }
    Object keyHandle = Slots.handleOf(key);
    Object valueHandle = Slots.handleOf(value);
    trie.insert(hash, serial, Slots.store(keyHandle), Slots.store(valueHandle));
    return null;
  }

  @Override
  public @Nullable Row find(@Nullable Object key) {
    long hash = StableHash.of(key);
    Place place = trie.withHash(hash, 0, true);
    while (place != null && !Slots.holds(place.keySlot(), key)) {
      place = trie.withHash(hash, place.serial() + 1, true);
    }
    return row(place);
  }

  @Override
  public @Nullable Row at(Object bookmark) {
    var mark = (Bookmark) bookmark;
    Place place = trie.withHash(mark.hash, mark.serial, true);
    // Another key of the same hash may have taken the position since.
    return place != null && Objects.equals(place.keySlot(), mark.keySlot) ? row(place) : null;
  }

  @Override
  public @Nullable Row after(@Nullable Object bookmark) {
    return row(
        bookmark instanceof Bookmark mark
            ? trie.ceiling(mark.hash, mark.serial + 1)
            : trie.ceiling(0, 0));
  }

  @Override
  public int size() {
    return trie.size();
  }

  @Override
  public void clear() {
    trie.clear();
  }

  @Override
  public boolean isOrdered() {
    return false;
  }

  void destroy() {
    trie.destroy();
  }

  private @Nullable Row row(@Nullable Place place) {
    return place == null ? null : new TrieRow(place);
  }

  private static final class Bookmark implements Serializable {
    private static final long serialVersionUID = 1;

    final long hash;
    final long serial;
    final @Nullable Object keySlot;

    Bookmark(Place place) {
      hash = place.hash();
      serial = place.serial();
      keySlot = place.keySlot();
    }
  }

  private final class TrieRow implements Row {
    private final Place place;

    TrieRow(Place place) {
      this.place = place;
    }

    @Override
    public @Nullable Object keySlot() {
      return place.keySlot();
    }

    @Override
    public @Nullable Object valueSlot() {
      return place.valueSlot();
    }

    @Override
    public Object bookmark() {
      return new Bookmark(place);
    }

    @Override
    public void replaceValue(@Nullable Object handle) {
      place.replaceValue(handle);
    }

    @Override
    public void remove() {
      trie.remove(place.hash(), place.serial());
    }
  }
}
