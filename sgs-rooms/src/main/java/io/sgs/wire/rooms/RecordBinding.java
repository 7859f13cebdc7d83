package io.sgs.wire.rooms;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Matches a record to an input or an event, by the names of their fields. Whichever side lacks a
 * field has zero for it, so a client that was built for another version of the game still works.
 */
public final class RecordBinding<R> {
  private final Kind kind;
  private final Constructor<R> constructor;
  private final Class<?>[] types;
  private final Field[] fields;

  /** For each of the record's components, its place in the kind, or -1. */
  private final int[] places;

  public RecordBinding(Class<R> type, Kind kind) {
    this.kind = kind;
    RecordComponent[] components = type.getRecordComponents();
    types = Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    fields = new Field[components.length];
    places = new int[components.length];
    try {
      constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      for (int i = 0; i < components.length; i++) {
        fields[i] = type.getDeclaredField(components[i].getName());
        fields[i].setAccessible(true);
        places[i] = kind.indexOf(components[i].getName());
        if (places[i] >= 0) {
          JavaValues.checkFits(kind.fields().get(places[i]), type, types[i]);
        }
      }
    } catch (ReflectiveOperationException unexpected) {
      throw new LinkageError("Every record has its constructor and its fields.", unexpected);
    }
  }

  /** Throws {@code IllegalArgumentException} if the record's constructor refuses the values. */
  public R create(@Nullable Object[] values) {
    @Nullable Object[] arguments = new Object[types.length];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          places[i] < 0
              ? Array.get(Array.newInstance(types[i], 1), 0)
              : JavaValues.toJava(values[places[i]], types[i]);
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException refused) {
      throw new IllegalArgumentException(
          "The constructor of " + kind.name() + " refused its values.", refused);
    }
  }

  /** Throws {@code IllegalArgumentException} if a value is outside its field's range. */
  public @Nullable Object[] valuesOf(Object record) {
    @Nullable Object[] values = kind.zeros();
    try {
      for (int i = 0; i < fields.length; i++) {
        if (places[i] >= 0) {
          values[places[i]] =
              JavaValues.fromJava(fields[i].get(record), kind.fields().get(places[i]));
        }
      }
    } catch (IllegalAccessException unexpected) {
      throw new LinkageError("The field was made accessible.", unexpected);
    }
    String fault = kind.faultOf(values);
    if (fault != null) {
      throw new IllegalArgumentException(fault);
    }
    return values;
  }
}
