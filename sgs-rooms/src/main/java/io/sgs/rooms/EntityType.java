package io.sgs.rooms;

import io.sgs.wire.rooms.EntityHistory;
import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Kind;
import io.sgs.wire.rooms.Packets;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The synced fields of a class of entity, or of a room itself. */
final class EntityType {
  private static final List<String> AXES = List.of("x", "y", "z");

  private static final ClassValue<EntityType> KNOWN =
      new ClassValue<>() {
        @Override
        protected EntityType computeValue(Class<?> type) {
          return new EntityType(type);
        }
      };

  final Class<?> type;
  final Kind kind;
  private final Field[] fields;
  private final FieldSpec[] specs;
  private final int[] visible = new int[EntityHistory.OWNER + 1];
  private int textFields;

  /** The places of x, y and z among the fields, or -1. */
  private final int[] axes = {-1, -1, -1};

  static EntityType of(Class<?> type) {
    return KNOWN.get(type);
  }

  private EntityType(Class<?> type) {
    this.type = type;
    // The position comes first, so that the mask of an entity that has only moved is one byte.
    fields =
        fieldsOf(type).stream()
            .filter(field -> field.isAnnotationPresent(Synced.class))
            .sorted(Comparator.comparing(field -> !AXES.contains(field.getName())))
            .toArray(Field[]::new);
    FieldSpecs.checkCount(type, fields.length);
    specs = new FieldSpec[fields.length];
    for (int i = 0; i < fields.length; i++) {
      add(i, fields[i], fields[i].getAnnotation(Synced.class));
    }
    kind = new Kind(type.getSimpleName(), List.of(specs));
  }

  /** The instance fields of a class and its superclasses, the latter's first. */
  static List<Field> fieldsOf(Class<?> type) {
    var all =
        new ArrayList<Field>(
            type.getSuperclass() == null ? List.of() : fieldsOf(type.getSuperclass()));
    all.addAll(List.of(type.getDeclaredFields()));
    return all;
  }

  private void add(int i, Field field, Synced synced) {
    String name = field.getName();
    boolean isRoom = Room.class.isAssignableFrom(type);
    if (Modifier.isStatic(field.getModifiers())
        || Arrays.stream(specs, 0, i).anyMatch(earlier -> earlier.name().equals(name))
        || (name.equals("id") && !isRoom)) {
      throw new IllegalArgumentException(
          "The synced field %s.%s must not be static, be named id, or hide another."
              .formatted(type.getName(), name));
    }
    field.setAccessible(true);
    specs[i] = FieldSpecs.ofSynced(field, synced);
    FieldSpec.Type wireType = specs[i].type();
    boolean isAxis =
        AXES.contains(name)
            && (wireType == FieldSpec.Type.FIXED || wireType == FieldSpec.Type.INTEGER);
    if (synced.to() != Synced.To.EVERYONE && (isRoom || isAxis)) {
      throw new IllegalArgumentException(
          "%s.%s cannot be private, as a position or a room's own field. Hide a whole entity with canSee()."
              .formatted(type.getName(), name));
    } else if (isAxis) {
      axes[AXES.indexOf(name)] = i;
    }
    textFields |= wireType == FieldSpec.Type.TEXT ? 1 << i : 0;
    visible[EntityHistory.EVERYONE] |= synced.to() == Synced.To.EVERYONE ? 1 << i : 0;
    visible[EntityHistory.TEAM] |= synced.to() != Synced.To.OWNER ? 1 << i : 0;
    visible[EntityHistory.OWNER] |= 1 << i;
  }

  EntityHistory.Layout layout(int number) {
    return new EntityHistory.Layout(number, fields.length, visible, textFields);
  }

  /** Reads an object's fields into {@code values}, as whole numbers. */
  void read(Object object, long[] values, EntityHistory history) {
    try {
      for (int i = 0; i < fields.length; i++) {
        values[i] = read(object, i, history);
      }
    } catch (IllegalAccessException unexpected) {
      throw new LinkageError("The field was made accessible.", unexpected);
    }
  }

  @SuppressWarnings("EnumOrdinal") // The welcome lists the constants in this order.
  private long read(Object object, int i, EntityHistory history) throws IllegalAccessException {
    Field field = fields[i];
    return switch (specs[i].type()) {
      case BOOLEAN -> field.getBoolean(object) ? 1 : 0;
      case ENUM -> field.get(object) instanceof Enum<?> constant ? constant.ordinal() + 1 : 0;
      case TEXT -> history.numberOf(i, Objects.toString(field.get(object), ""));
      case INTEGER, FIXED, FLOAT, DOUBLE -> inSteps(field.getDouble(object), i);
    };
  }

  private long inSteps(double value, int i) {
    double steps = Math.rint(value * specs[i].stepsPerUnit());
    if (!(Math.abs(steps) <= Packets.MAX_INTEGER)) {
      throw new IllegalStateException(
          "The synced field %s.%s is %s, which cannot be sent. Keep it finite, and within 2^50 steps."
              .formatted(type.getName(), specs[i].name(), value));
    }
    return (long) steps;
  }

  /** Whether a field is marked as one that may be null, or seems so to those who may not see it. */
  boolean isNullable(int i) {
    return (visible[EntityHistory.EVERYONE] & 1 << i) == 0
        || fields[i].getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  Class<?> javaTypeOf(int i) {
    return fields[i].getType();
  }

  boolean hasPosition() {
    return axes[0] >= 0 && axes[1] >= 0;
  }

  /** Returns one coordinate from what {@link #read} gave. */
  double coordinate(int axis, long[] values) {
    return axes[axis] < 0 ? 0 : values[axes[axis]] / specs[axes[axis]].stepsPerUnit();
  }

  Position positionAt(double time, EntityHistory history) {
    return position(i -> history.interpolate(i, time) / specs[i].stepsPerUnit());
  }

  Position positionOf(Entity entity) {
    return position(
        i -> {
          try {
            return fields[i].getDouble(entity);
          } catch (IllegalAccessException unexpected) {
            throw new LinkageError("The field was made accessible.", unexpected);
          }
        });
  }

  private Position position(IntToDoubleFunction field) {
    return new Position(
        field.applyAsDouble(axes[0]),
        field.applyAsDouble(axes[1]),
        axes[2] < 0 ? 0 : field.applyAsDouble(axes[2]));
  }
}
