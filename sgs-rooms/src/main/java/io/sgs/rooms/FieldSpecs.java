package io.sgs.rooms;

import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Packets;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Says how each Java type is sent, and refuses those that cannot be. */
final class FieldSpecs {
  private static final Map<Class<?>, Long> GREATEST =
      Map.of(
          byte.class, (long) Byte.MAX_VALUE,
          short.class, (long) Short.MAX_VALUE,
          int.class, (long) Integer.MAX_VALUE,
          long.class, Packets.MAX_INTEGER - 1);

  private FieldSpecs() {}

  static void checkCount(Class<?> type, int fields) {
    if (fields > Packets.MAX_FIELDS) {
      throw new IllegalArgumentException(
          "%s has %d fields to send, over the limit of %d. Split it."
              .formatted(type.getName(), fields, Packets.MAX_FIELDS));
    }
  }

  static FieldSpec ofSynced(Field field, Synced synced) {
    if (field.getType() != float.class && field.getType() != double.class) {
      return of(field.getDeclaringClass(), field.getName(), field.getType());
    } else if (!(synced.step() > 0 && Double.isFinite(synced.step()) && synced.period() >= 0)) {
      throw new IllegalArgumentException(
          "%s.%s needs a step above 0, and a period of 0 or more."
              .formatted(field.getDeclaringClass().getName(), field.getName()));
    }
    return FieldSpec.fixed(
        field.getName(), 1 / synced.step(), synced.period(), synced.interpolated());
  }

  static FieldSpec ofComponent(RecordComponent component) {
    FieldSpec spec = of(component.getDeclaringRecord(), component.getName(), component.getType());
    Range range = component.getAnnotation(Range.class);
    if (range == null) {
      return spec;
    }
    // A float's limits are rounded as its values are, or 0.1f would be over a limit of 0.1.
    boolean isFloat = spec.type() == FieldSpec.Type.FLOAT;
    double min = Math.max(spec.min(), isFloat ? (float) range.min() : range.min());
    double max = Math.min(spec.max(), isFloat ? (float) range.max() : range.max());
    if (spec.min() == spec.max() || !(min <= max)) {
      throw new IllegalArgumentException(
          "%s.%s has a range, so it must be a number that can lie within that."
              .formatted(component.getDeclaringRecord().getName(), component.getName()));
    }
    return FieldSpec.ranged(spec.name(), spec.type(), min, max);
  }

  private static FieldSpec of(Class<?> owner, String name, Class<?> type) {
    Long greatest = GREATEST.get(type);
    if (greatest != null) {
      return FieldSpec.ranged(name, FieldSpec.Type.INTEGER, -1.0 - greatest, (double) greatest);
    } else if (type == float.class) {
      return FieldSpec.ranged(name, FieldSpec.Type.FLOAT, -Float.MAX_VALUE, Float.MAX_VALUE);
    } else if (type == double.class) {
      return FieldSpec.ranged(name, FieldSpec.Type.DOUBLE, -Double.MAX_VALUE, Double.MAX_VALUE);
    } else if (type == boolean.class || type == String.class) {
      return FieldSpec.plain(
          name, type == String.class ? FieldSpec.Type.TEXT : FieldSpec.Type.BOOLEAN, List.of());
    } else if (type.isEnum()) {
      return FieldSpec.plain(
          name,
          FieldSpec.Type.ENUM,
          Arrays.stream(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList());
    }
    throw new IllegalArgumentException(
        "%s.%s is a %s, which a room cannot send. Use a boolean, a primitive number, an enum or a String; refer to an entity by its id(), and make entities of a list."
            .formatted(owner.getName(), name, type.getSimpleName()));
  }
}
