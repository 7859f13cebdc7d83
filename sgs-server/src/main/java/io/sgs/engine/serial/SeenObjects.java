package io.sgs.engine.serial;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the objects of one graph by identity. A fresh copy has no identity hashes yet, and making
 * one costs as much as hundreds of comparisons, so small graphs are searched instead.
 */
final class SeenObjects {
  private static final int MAX_SEARCHED = 256;
  private static final Object[] NONE = {};

  private final Object root;
  private Object[] others = NONE;
  private int otherCount;
  private @Nullable IdentityHashMap<Object, Integer> hashed;

  /** The root is number zero. */
  SeenObjects(Object root) {
    this.root = root;
  }

  /** Returns the object's number if it has one; otherwise gives it the next, and returns -1. */
  @SuppressWarnings("ReferenceEquality")
  int findOrAdd(Object object) {
    if (object == root) {
      return 0;
    }
    if (hashed != null) {
      Integer number = hashed.putIfAbsent(object, hashed.size() + 1);
      return number == null ? -1 : number;
    }
    Object[] searched = others;
    int count = otherCount;
    for (int i = 0; i < count; i++) {
      if (searched[i] == object) {
        return i + 1;
      }
    }
    if (count == MAX_SEARCHED) {
      hashed = new IdentityHashMap<>(2 * MAX_SEARCHED);
      for (int i = 0; i < count; i++) {
        hashed.put(searched[i], i + 1);
      }
      return findOrAdd(object);
    }
    if (count == searched.length) {
      others = Arrays.copyOf(searched, Math.max(4, 4 * count));
    }
    others[otherCount++] = object;
    return -1;
  }

  int lastNumber() {
    return hashed != null ? hashed.size() : otherCount;
  }
}
