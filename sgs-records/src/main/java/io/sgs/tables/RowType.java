package io.sgs.tables;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads and makes the records of one class, by reflection. */
final class RowType {
  private static final ClassValue<RowType> KNOWN =
      new ClassValue<>() {
        @Override
        protected RowType computeValue(Class<?> type) {
          return new RowType(type);
        }
      };

  private final Map<String, Method> accessors = new LinkedHashMap<>();
  private final Constructor<?> constructor;

  private RowType(Class<?> type) {
    for (RecordComponent component : type.getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      accessors.put(component.getName(), accessor);
    }
    try {
      constructor =
          type.getDeclaredConstructor(
              accessors.values().stream().map(Method::getReturnType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException impossible) {
      throw new IllegalStateException(type + " has no canonical constructor.", impossible);
    }
    constructor.setAccessible(true);
  }

  static RowType of(Class<?> type) {
    return KNOWN.get(type);
  }

  /** Returns null if the record has no such component. */
  @Nullable Class<?> typeOf(String component) {
    Method accessor = accessors.get(component);
    return accessor == null ? null : accessor.getReturnType();
  }

  @Nullable Object read(Record row, String component) {
    try {
      return requireNonNull(accessors.get(component)).invoke(row);
    } catch (ReflectiveOperationException failure) {
      throw unchecked(failure);
    }
  }

  /** Applies a function to each component. Returns the same record if none is replaced. */
  Object map(Record row, UnaryOperator<@Nullable Object> function) {
    @Nullable Object[] values = new Object[accessors.size()];
    boolean replaced = false;
    int i = 0;
    for (String component : accessors.keySet()) {
      Object value = read(row, component);
      values[i] = function.apply(value);
      replaced |= values[i++] != value;
    }
    try {
      return replaced ? constructor.newInstance(values) : row;
    } catch (IllegalArgumentException mismatch) {
      throw new IllegalArgumentException(
          "%s%s cannot be copied. Declare its collections as List, Set or Map."
              .formatted(row.getClass().getName(), Arrays.toString(accessors.keySet().toArray())),
          mismatch);
    } catch (ReflectiveOperationException failure) {
      throw unchecked(failure);
    }
  }

  /** What the record's own code throws, such as a refusal, reaches the caller as it is. */
  private static RuntimeException unchecked(ReflectiveOperationException failure) {
    Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof RuntimeException thrown ? thrown : new IllegalStateException(cause);
  }
}
