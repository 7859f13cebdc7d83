package io.sgs.app.util;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies of an array with one item more or less. Nodes keep exact arrays: all of one is stored. */
final class Splice {
  private Splice() {}

  static <T> T[] with(T[] items, int index, @Nullable T item) {
    T[] result = Arrays.copyOf(items, items.length + 1);
    System.arraycopy(items, index, result, index + 1, items.length - index);
    result[index] = item;
    return result;
  }

  static long[] with(long[] items, int index, long item) {
    long[] result = Arrays.copyOf(items, items.length + 1);
    System.arraycopy(items, index, result, index + 1, items.length - index);
    result[index] = item;
    return result;
  }

  static <T> T[] without(T[] items, int index) {
    T[] result = Arrays.copyOf(items, items.length - 1);
    System.arraycopy(items, index + 1, result, index, result.length - index);
    return result;
  }

  static long[] without(long[] items, int index) {
    long[] result = Arrays.copyOf(items, items.length - 1);
    System.arraycopy(items, index + 1, result, index, result.length - index);
    return result;
  }
}
