package io.sgs.tables;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of value that can be indexed. Each writes a value as text that sorts as the values do,
 * and that never starts with the text of another value. Indexes store this text and the constants'
 * names, so neither may change.
 */
enum ValueKind {
  BOOLEAN,
  INTEGER,
  FRACTION,
  TEXT,
  ID,
  INSTANT;

  private static final List<Class<?>> INTEGERS =
      List.of(
          byte.class,
          short.class,
          int.class,
          long.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class);
  private static final List<Class<?>> FRACTIONS =
      List.of(float.class, double.class, Float.class, Double.class);

  /** Returns null for a type that cannot be indexed. */
  static @Nullable ValueKind of(Class<?> type) {
    if (type == boolean.class || type == Boolean.class) {
      return BOOLEAN;
    } else if (INTEGERS.contains(type)) {
      return INTEGER;
    } else if (FRACTIONS.contains(type)) {
      return FRACTION;
    } else if (type == String.class || type.isEnum()) {
      return TEXT;
    } else if (type == UUID.class) {
      return ID;
    }
    return type == Instant.class ? INSTANT : null;
  }

  String encode(Object value) {
    return switch (this) {
      case BOOLEAN -> (Boolean) value ? "1" : "0";
      case INTEGER -> signed(((Number) value).longValue());
      case FRACTION -> fraction(((Number) value).doubleValue());
      case TEXT -> text(value instanceof Enum<?> constant ? constant.name() : (String) value);
      case ID ->
          unsigned(((UUID) value).getMostSignificantBits())
              + unsigned(((UUID) value).getLeastSignificantBits());
      case INSTANT -> instant((Instant) value);
    };
  }

  /** The character 0 ends the text, so the characters 0 and 1 inside it are escaped. */
  private static String text(String value) {
    return value.replace("\1", "\1\2").replace("\0", "\1\1") + '\0';
  }

  private static String instant(Instant value) {
    return signed(value.getEpochSecond()) + unsigned(value.getNano());
  }

  private static String fraction(double value) {
    long bits = Double.doubleToLongBits(value == 0 ? 0 : value); // Minus zero equals zero.
    return signed(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
  }

  private static String signed(long value) {
    return unsigned(value ^ Long.MIN_VALUE);
  }

  /** Each character holds one byte, because the store keeps Latin-1 text at half the size. */
  private static String unsigned(long value) {
    char[] bytes = new char[Long.BYTES];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (char) ((value >>> (Long.SIZE - Byte.SIZE * (i + 1))) & 0xFF);
    }
    return new String(bytes);
  }
}
