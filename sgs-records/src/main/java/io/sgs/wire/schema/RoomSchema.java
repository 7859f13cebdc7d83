package io.sgs.wire.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that passes between one class of room and its clients.
 *
 * @param state the room's own synced fields
 * @param enums the constants of each named type that a field has
 */
public record RoomSchema(
    Kind state,
    Kind input,
    List<Kind> entities,
    List<Kind> events,
    Map<String, List<String>> enums) {

  private static final Set<Type.Kind> NEVER_IN_A_ROOM =
      Set.of(
          Type.Kind.BIG_INTEGER, Type.Kind.UUID, Type.Kind.INSTANT, Type.Kind.LIST, Type.Kind.MAP);

  /** A type of entity, input or event. */
  public record Kind(String name, List<Field> fields) {}

  /** A field has both limits if the game gave it a range, and otherwise neither. */
  public record Field(
      String name,
      Type type,
      @JsonSetter(nulls = Nulls.SET) @Nullable Double min,
      @JsonSetter(nulls = Nulls.SET) @Nullable Double max) {}

  public RoomSchema {
    var kinds = new ArrayList<>(List.of(state, input));
    kinds.addAll(entities);
    kinds.addAll(events);
    for (Kind kind : kinds) {
      for (Field field : kind.fields()) {
        Type type = field.type();
        if (NEVER_IN_A_ROOM.contains(type.kind())
            || (type.name() != null && !enums.containsKey(type.name()))) {
          throw new IllegalArgumentException(
              "%s.%s has a type that its room does not define"
                  .formatted(kind.name(), field.name()));
        }
      }
    }
  }

  /** The constants of a field whose type is a named one. */
  List<String> constantsOf(Field field) {
    return requireNonNull(enums.get(field.type().name()));
  }
}
