package io.sgs.tables;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The components of a key or an index, which are all that it is known by. It turns their values
 * into one text that sorts by the first value, then by the second, and so on. Stored.
 */
record Columns(List<String> names, List<ValueKind> kinds) implements Serializable {
  static final int MAX_COMPONENTS = 4;
  static final int MAX_TEXT_CHARS = 256;

  // Each value's text starts with one of two marks, so null sorts first.
  private static final String NULL = "\1";
  private static final String PRESENT = "\2";

  /** Appended to the text of some values, it sorts after every text that starts with them. */
  static final String END = "\3";

  static Columns of(Class<?> type, String... components) {
    List<String> names = List.of(components);
    if (names.isEmpty()
        || names.size() > MAX_COMPONENTS
        || names.stream().distinct().count() < names.size()) {
      throw new IllegalArgumentException(
          "A key or an index has 1 to %d different components, so not %s."
              .formatted(MAX_COMPONENTS, names));
    }
    var kinds = new ArrayList<ValueKind>();
    for (String name : names) {
      Class<?> component = RowType.of(type).typeOf(name);
      if (component == null) {
        throw new IllegalArgumentException(
            "%s has no component named '%s'. Correct the name.".formatted(type.getName(), name));
      }
      ValueKind kind = ValueKind.of(component);
      if (kind == null) {
        throw new IllegalArgumentException(
            "%s.%s is a %s, which cannot be indexed. Use a boolean, a primitive number or its box, a String, an enum, a UUID or an Instant."
                .formatted(type.getName(), name, component.getSimpleName()));
      }
      kinds.add(kind);
    }
    return new Columns(names, List.copyOf(kinds));
  }

  /** Whether this build's record has all the components. Another build may have added them. */
  boolean existIn(Class<?> type) {
    for (int i = 0; i < names.size(); i++) {
      Class<?> component = RowType.of(type).typeOf(names.get(i));
      if (component == null || ValueKind.of(component) != kinds.get(i)) {
        return false;
      }
    }
    return true;
  }

  String encode(Record row) {
    var text = new StringBuilder();
    for (int i = 0; i < names.size(); i++) {
      text.append(encode(i, valueIn(row, i)));
    }
    return text.toString();
  }

  boolean hasNullIn(Record row) {
    return names.stream().anyMatch(name -> RowType.of(row.getClass()).read(row, name) == null);
  }

  /** A string that was stored before it was indexed may stay as long as it is. */
  void checkLengths(Record row, @Nullable Record before) {
    for (int i = 0; i < names.size(); i++) {
      if (valueIn(row, i) instanceof String text
          && text.length() > MAX_TEXT_CHARS
          && !(before != null && text.equals(valueIn(before, i)))) {
        throw new IllegalArgumentException(
            "%s.%s has %d characters, over the limit of %d in a key or an index. Shorten it."
                .formatted(row.getClass().getName(), names.get(i), text.length(), MAX_TEXT_CHARS));
      }
    }
  }

  /** Checks a value that the game has given for the component at a position, and encodes it. */
  String encodeArgument(Class<?> type, int position, @Nullable Object value) {
    if (position >= names.size()) {
      throw new IllegalArgumentException(
          "There is no component left in %s for another value. Give fewer.".formatted(names));
    }
    String name = names.get(position);
    Class<?> component = requireNonNull(RowType.of(type).typeOf(name));
    if (!fits(value, component)) {
      throw new IllegalArgumentException(
          "%s.%s has the type %s, so it cannot be compared with %s. Give a value of that type."
              .formatted(
                  type.getName(),
                  name,
                  component.getSimpleName(),
                  value == null ? "null" : "a " + value.getClass().getName()));
    }
    return encode(position, value);
  }

  private static boolean fits(@Nullable Object value, Class<?> component) {
    if (value == null) {
      return !component.isPrimitive();
    }
    ValueKind given = ValueKind.of(value.getClass());
    ValueKind wanted = requireNonNull(ValueKind.of(component));
    return switch (wanted) {
      case BOOLEAN, INTEGER -> given == wanted;
      // The double 0.1 does not equal the float 0.1f, so it would silently miss.
      case FRACTION ->
          given == ValueKind.INTEGER
              || value instanceof Float
              || (value instanceof Double && component != float.class && component != Float.class);
      case TEXT, ID, INSTANT -> component.isInstance(value);
    };
  }

  private @Nullable Object valueIn(Record row, int position) {
    return RowType.of(row.getClass()).read(row, names.get(position));
  }

  private String encode(int position, @Nullable Object value) {
    return value == null ? NULL : PRESENT + kinds.get(position).encode(value);
  }
}
