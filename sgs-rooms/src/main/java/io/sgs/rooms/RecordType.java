package io.sgs.rooms;

import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Kind;
import io.sgs.wire.rooms.RecordBinding;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A record that is a room's input, or one of its events. */
final class RecordType {
  final Class<?> type;
  final Kind kind;
  final RecordBinding<?> binding;

  private RecordType(Class<?> type) {
    this.type = type;
    FieldSpecs.checkCount(type, type.getRecordComponents().length);
    kind =
        new Kind(
            type.getSimpleName(),
            Arrays.stream(type.getRecordComponents()).map(FieldSpecs::ofComponent).toList());
    binding = new RecordBinding<>(type, kind);
  }

  /**
   * Makes an input. An enum that the client left out is its first constant, because a null would
   * let any player fail the room. Throws {@code IllegalArgumentException} if the record refuses the
   * values.
   */
  Object newInput(@Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] != null ? values[i] : kind.fields().get(i).valueOf(1);
    }
    return binding.create(values);
  }

  /** Whether a component is marked as one that may be null. */
  boolean isNullable(int component) {
    return type.getRecordComponents()[component]
        .getAnnotatedType()
        .isAnnotationPresent(Nullable.class);
  }

  static RecordType ofEvent(Class<?> type) {
    return new RecordType(type);
  }

  static RecordType ofInput(Class<?> type) {
    var input = new RecordType(type);
    if (input.kind.fields().stream().anyMatch(field -> field.type() == FieldSpec.Type.TEXT)) {
      throw new IllegalArgumentException(
          type.getName()
              + " is an input, which may be lost and cannot hold text. Send text to the world in a message or a request.");
    }
    return input;
  }
}
