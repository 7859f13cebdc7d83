package io.sgs.rooms;

import static java.util.stream.Collectors.joining;

import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Kind;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the member {@code rooms} of the schema that docs/reference/records-protocol.md specifies.
 * The text is put together here because this module goes into clients, and so has no JSON library.
 */
final class RoomSchemaWriter {
  private static final Map<Class<?>, String> SCALARS =
      Map.of(
          boolean.class, "boolean",
          byte.class, "int8",
          short.class, "int16",
          int.class, "int32",
          long.class, "int64",
          float.class, "float32",
          double.class, "float64",
          String.class, "string");

  /** The enums that one room's fields have, with their names in the schema. */
  private final Map<Class<?>, String> enums = new LinkedHashMap<>();

  private RoomSchemaWriter() {}

  /**
   * {@code GameTypes} calls this by name, so that it need not be public.
   *
   * @throws IllegalArgumentException if a class is no room, or has something that cannot be sent
   */
  static String write(List<Class<?>> roomClasses) {
    var byName = new TreeMap<String, String>();
    for (Class<?> roomClass : roomClasses) {
      RoomType room = RoomType.of(roomClass);
      String name = room.own.kind.name();
      if (byName.put(name, quote(name) + ":" + new RoomSchemaWriter().room(room)) != null) {
        throw new IllegalArgumentException(
            "Two classes of room are named " + name + ". Rename one.");
      }
    }
    return "{" + String.join(",", byName.values()) + "}";
  }

  private String room(RoomType room) {
    return "{\"state\":%s,\"input\":%s,\"entities\":%s,\"events\":%s,\"enums\":{%s}}"
        .formatted(
            synced(room.own),
            message(room.input, false),
            array(room.sets.stream().map(set -> synced(set.type())).distinct()),
            array(room.events.stream().map(event -> message(event, true))),
            enums.entrySet().stream()
                .map(each -> quote(each.getValue()) + ":" + constants(each.getKey()))
                .collect(joining(",")));
  }

  private String synced(EntityType type) {
    return kind(type.kind, i -> typeMember(type.javaTypeOf(i), type.isNullable(i)));
  }

  /** An input's enum is never null, because the room takes a null for the first constant. */
  private String message(RecordType type, boolean mayHoldNull) {
    return kind(
        type.kind,
        i -> {
          RecordComponent component = type.type.getRecordComponents()[i];
          FieldSpec spec = type.kind.fields().get(i);
          return typeMember(component.getType(), mayHoldNull && type.isNullable(i))
              + (component.isAnnotationPresent(Range.class)
                  ? ",\"min\":" + spec.min() + ",\"max\":" + spec.max()
                  : "");
        });
  }

  private static String kind(Kind kind, IntFunction<String> otherMembers) {
    Stream<String> fields =
        IntStream.range(0, kind.fields().size())
            .mapToObj(
                i ->
                    "{\"name\":%s,%s}"
                        .formatted(quote(kind.fields().get(i).name()), otherMembers.apply(i)));
    return "{\"name\":%s,\"fields\":%s}".formatted(quote(kind.name()), array(fields));
  }

  /** Only an enum can arrive as null. A null string is sent as an empty one. */
  private String typeMember(Class<?> type, boolean nullable) {
    return type.isEnum()
        ? "\"type\":{\"kind\":\"named\",\"name\":%s,\"nullable\":%s}"
            .formatted(quote(nameOfEnum(type)), nullable)
        : "\"type\":{\"kind\":\"" + SCALARS.get(type) + "\"}";
  }

  /** An enum's name does not travel, so a room may have two of one name. */
  private String nameOfEnum(Class<?> type) {
    String name = enums.get(type);
    if (name == null) {
      name = type.getSimpleName();
      for (int suffix = 2; enums.containsValue(name); suffix++) {
        name = type.getSimpleName() + suffix;
      }
      enums.put(type, name);
    }
    return name;
  }

  private static String constants(Class<?> type) {
    return array(Arrays.stream(type.getEnumConstants()).map(it -> quote(((Enum<?>) it).name())));
  }

  private static String array(Stream<String> items) {
    return items.collect(joining(",", "[", "]"));
  }

  /** Kotlin allows nearly any character in a name. */
  private static String quote(String name) {
    return name.chars()
        .mapToObj(
            c -> c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
        .collect(joining("", "\"", "\""));
  }
}
