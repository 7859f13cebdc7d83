package io.sgs.wire.rooms;

import org.jspecify.annotations.Nullable;

/** Converts between a field's value, as {@link FieldSpec} describes it, and a Java type. */
public final class JavaValues {
  private JavaValues() {}

  /** Throws {@code IllegalArgumentException} unless a field's values can be held by a Java type. */
  public static void checkFits(FieldSpec field, Class<?> owner, Class<?> type) {
    boolean fits =
        switch (field.type()) {
          case BOOLEAN -> type == boolean.class;
          case INTEGER, FLOAT, DOUBLE, FIXED ->
              type.isPrimitive() && type != boolean.class && type != char.class;
          case ENUM -> type.isEnum() || type == String.class;
          case TEXT -> type == String.class;
        };
    if (!fits) {
      throw new IllegalArgumentException(
          "%s.%s is a %s, and the server's field is of the type %s. Make them agree."
              .formatted(owner.getName(), field.name(), type.getSimpleName(), field.type()));
    }
  }

  /** A constant that the enum lacks becomes null. */
  public static @Nullable Object toJava(@Nullable Object value, Class<?> type) {
    if (value instanceof Number number) {
      return numberAs(number, type);
    } else if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        if (((Enum<?>) constant).name().equals(value)) {
          return constant;
        }
      }
      return null;
    }
    return value;
  }

  private static Object numberAs(Number number, Class<?> type) {
    if (type == float.class) {
      return number.floatValue();
    } else if (type == double.class) {
      return number.doubleValue();
    } else if (type == int.class) {
      return number.intValue();
    } else if (type == long.class) {
      return number.longValue();
    }
    return type == short.class ? (Object) number.shortValue() : (Object) number.byteValue();
  }

  /** Returns the value as the other side will read it. */
  static @Nullable Object fromJava(@Nullable Object value, FieldSpec field) {
    if (value instanceof Number number) {
      return switch (field.type()) {
        case INTEGER -> (Object) number.longValue();
        case FLOAT -> (Object) (double) number.floatValue();
        default -> (Object) number.doubleValue();
      };
    }
    return value instanceof Enum<?> constant ? constant.name() : value;
  }
}
