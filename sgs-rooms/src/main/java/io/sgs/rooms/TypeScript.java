package io.sgs.rooms;

import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Kind;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the declarations of rooms, for the browser's {@code RoomClient}. */
final class TypeScript {
  private TypeScript() {}

  static String of(List<RoomType> rooms) {
    var byName = new TreeMap<String, String>();
    for (RoomType room : rooms) {
      String name = room.own.kind.name();
      if (byName.put(name, "  " + name + ": {\n" + members(room) + "  };\n") != null) {
        throw new IllegalArgumentException(
            "Two classes of room are named " + name + ". Rename one.");
      }
    }
    return "export interface Rooms {\n" + String.join("", byName.values()) + "}\n";
  }

  private static String members(RoomType room) {
    Stream<String> entities =
        room.sets.stream()
            .map(RoomType.EntitySet::type)
            .distinct()
            .map(type -> row(type.kind, "id: number; ", type::isNullable));
    Stream<String> events = room.events.stream().map(type -> row(type.kind, "", type::isNullable));
    return """
            state: %s;
            input: %s;
            entities: %s;
            events: %s;
        """
        .formatted(
            object(room.own.kind, "", room.own::isNullable),
            object(room.input.kind, "", field -> false),
            table(entities),
            table(events));
  }

  private static String table(Stream<String> rows) {
    String all = rows.collect(Collectors.joining());
    return all.isEmpty() ? "{}" : "{\n" + all + "    }";
  }

  private static String row(Kind kind, String first, IntPredicate isNullable) {
    return "      " + kind.name() + ": " + object(kind, first, isNullable) + ";\n";
  }

  private static String object(Kind kind, String first, IntPredicate isNullable) {
    var members = new StringBuilder(first);
    for (int i = 0; i < kind.fields().size(); i++) {
      FieldSpec field = kind.fields().get(i);
      members
          .append(field.name())
          .append(": ")
          .append(typeOf(field, isNullable.test(i)))
          .append("; ");
    }
    return members.isEmpty() ? "{}" : "{ " + members.substring(0, members.length() - 2) + " }";
  }

  private static String typeOf(FieldSpec field, boolean nullable) {
    return switch (field.type()) {
      case BOOLEAN -> "boolean";
      case INTEGER, FLOAT, DOUBLE, FIXED -> "number";
      case TEXT -> "string";
      case ENUM ->
          Stream.concat(
                  field.constants().stream().map(name -> "'" + name + "'"),
                  Stream.ofNullable(nullable ? "null" : null))
              .collect(Collectors.joining(" | "));
    };
  }
}
