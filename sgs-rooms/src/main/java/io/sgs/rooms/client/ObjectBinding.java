package io.sgs.rooms.client;

import io.sgs.wire.rooms.JavaValues;
import io.sgs.wire.rooms.Kind;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Matches the fields of a client's class to those of a kind of entity, by their names. */
final class ObjectBinding<T> {
  final Kind kind;
  private final Constructor<T> constructor;
  private final @Nullable Field id;

  /** For each of the kind's fields, the class's, or null if it has none. */
  private final @Nullable Field[] fields;

  ObjectBinding(Class<T> type, Kind kind) {
    this.kind = kind;
    try {
      constructor = type.getDeclaredConstructor();
    } catch (NoSuchMethodException missing) {
      throw new IllegalArgumentException(
          type.getName()
              + " needs a constructor with no arguments, so that the client can make one.",
          missing);
    }
    constructor.setAccessible(true);
    id = kind.indexOf("id") < 0 ? find(type, "id") : null;
    fields = new Field[kind.fields().size()];
    for (int i = 0; i < fields.length; i++) {
      Field field = find(type, kind.fields().get(i).name());
      if (field != null) {
        JavaValues.checkFits(kind.fields().get(i), type, field.getType());
      }
      fields[i] = field;
    }
  }

  private static @Nullable Field find(Class<?> type, String name) {
    for (Field field : type.getDeclaredFields()) {
      if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        return field;
      }
    }
    return type.getSuperclass() == null ? null : find(type.getSuperclass(), name);
  }

  T create(int entityId) {
    try {
      T object = constructor.newInstance();
      if (id != null && id.getType() == int.class) {
        id.setInt(object, entityId);
      }
      return object;
    } catch (ReflectiveOperationException failure) {
      throw new IllegalArgumentException("Cannot make a " + constructor.getName() + ".", failure);
    }
  }

  void setAll(T object, IntFunction<@Nullable Object> values) {
    for (int i = 0; i < fields.length; i++) {
      set(object, i, values.apply(i));
    }
  }

  void set(T object, int i, @Nullable Object value) {
    Field field = fields[i];
    try {
      if (field != null) {
        field.set(object, JavaValues.toJava(value, field.getType()));
      }
    } catch (IllegalAccessException unexpected) {
      throw new LinkageError("The field was made accessible.", unexpected);
    }
  }

  /** Returns 0 for a field that the class lacks. */
  double getNumber(T object, int i) {
    Field field = fields[i];
    try {
      return field == null ? 0 : field.getDouble(object);
    } catch (IllegalAccessException unexpected) {
      throw new LinkageError("The field was made accessible.", unexpected);
    }
  }
}
