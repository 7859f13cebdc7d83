package io.sgs.engine.commit;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A list with one version for each key. Most hold two or three, so the index is built only for long
 * ones.
 */
final class VersionSet extends AbstractList<Version> implements RandomAccess {
  private static final int SEARCHED_IN_LINE = 8;
  private static final CachedVersion[] NONE = {};

  private CachedVersion[] versions = NONE;
  private int size;
  private long hashBits; // Each key sets one, so most keys that are absent need no search.
  private @Nullable Map<Key, Integer> positions;

  @Nullable CachedVersion find(Key key) {
    int position = positionOf(key);
    return position < 0 ? null : versions[position];
  }

  /** Returns the version that this one replaces. */
  @Nullable CachedVersion put(CachedVersion version) {
    int position = positionOf(version.key());
    if (position < 0) {
      append(version);
      return null;
    }
    CachedVersion replaced = versions[position];
    versions[position] = version;
    return replaced;
  }

  /** Adds a version whose key is not here yet. */
  void append(CachedVersion version) {
    if (size == versions.length) {
      versions = Arrays.copyOf(versions, Math.max(6, size * 2));
    }
    versions[size++] = version;
    hashBits |= 1L << version.key().hashCode();
    if (positions != null) {
      positions.put(version.key(), size - 1);
    } else if (size > SEARCHED_IN_LINE) {
      positions = new HashMap<>();
      for (int i = 0; i < size; i++) {
        positions.put(versions[i].key(), i);
      }
    }
  }

  private int positionOf(Key key) {
    if ((hashBits & 1L << key.hashCode()) == 0) {
      return -1;
    }
    if (positions != null) {
      return positions.getOrDefault(key, -1);
    }
    for (int i = 0; i < size; i++) {
      if (versions[i].key().equals(key)) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public CachedVersion get(int index) {
    return versions[Objects.checkIndex(index, size)];
  }

  @Override
  public int size() {
    return size;
  }
}
