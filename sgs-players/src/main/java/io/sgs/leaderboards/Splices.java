package io.sgs.leaderboards;

import java.util.Arrays;

/** Each method copies an array, with {@code added} in place of {@code removed} elements. */
final class Splices {
  private Splices() {}

  static long[] splice(long[] array, int at, int removed, long... added) {
    long[] result = new long[array.length - removed + added.length];
    fill(result, array, array.length, at, removed, added, added.length);
    return result;
  }

  static int[] splice(int[] array, int at, int removed, int... added) {
    int[] result = new int[array.length - removed + added.length];
    fill(result, array, array.length, at, removed, added, added.length);
    return result;
  }

  static <T> T[] splice(T[] array, int at, int removed, T[] added) {
    T[] result = Arrays.copyOf(array, array.length - removed + added.length);
    fill(result, array, array.length, at, removed, added, added.length);
    return result;
  }

  private static void fill(
      Object result, Object array, int length, int at, int removed, Object added, int addedLength) {
    System.arraycopy(array, 0, result, 0, at);
    System.arraycopy(added, 0, result, at, addedLength);
    System.arraycopy(array, at + removed, result, at + addedLength, length - at - removed);
  }
}
