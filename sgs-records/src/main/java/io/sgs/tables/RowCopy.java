package io.sgs.tables;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies the mutable parts of a row, on its way into a table and on its way out. The server saves
 * whatever changes in a stored object, so a list that the game shared with a stored row would
 * change that row without its indexes knowing.
 */
final class RowCopy {
  private static final int MAX_DEPTH = 32;

  private RowCopy() {}

  static <R extends Record> R of(Record row, Class<R> type) {
    return type.cast(requireNonNull(copy(row, 1)));
  }

  private static @Nullable Object copy(@Nullable Object value, int depth) {
    if (value == null || isImmutable(value)) {
      return value;
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "The row is nested over %d levels deep, or contains itself. Flatten it."
              .formatted(MAX_DEPTH));
    }
    if (value instanceof ManagedObject) {
      throw new IllegalArgumentException(
          "A row cannot be or hold the managed object %s. Hold a ManagedReference to it."
              .formatted(value.getClass().getName()));
    } else if (value instanceof Record record) {
      return RowType.of(record.getClass()).map(record, part -> copy(part, depth + 1));
    } else if (value instanceof List<?> list) {
      return list.stream().map(element -> copy(element, depth + 1)).toList();
    } else if (value instanceof Set<?> set) {
      var copy = new LinkedHashSet<@Nullable Object>();
      set.forEach(element -> copy.add(copy(element, depth + 1)));
      return copy;
    } else if (value instanceof Map<?, ?> map) {
      var copy = new LinkedHashMap<@Nullable Object, @Nullable Object>();
      map.forEach((key, element) -> copy.put(copy(key, depth + 1), copy(element, depth + 1)));
      return copy;
    } else if (value.getClass().isArray()) {
      return copyArray(value, depth);
    }
    throw new IllegalArgumentException(
        "A row cannot hold a %s, which might change. Use a record, a List, a Set or a Map."
            .formatted(value.getClass().getName()));
  }

  private static Object copyArray(Object array, int depth) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    if (copy instanceof Object[] elements) {
      for (int i = 0; i < length; i++) {
        elements[i] = copy(elements[i], depth + 1);
      }
    }
    return copy;
  }

  private static boolean isImmutable(Object value) {
    return value instanceof Enum
        || ValueKind.of(value.getClass()) != null
        || value instanceof Character
        || value instanceof BigInteger
        || value instanceof BigDecimal
        || value instanceof ManagedReference
        || value.getClass().getPackageName().equals("java.time");
  }
}
