package io.sgs.rooms;

import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Kind;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.Schema;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes the declarations of rooms, for the browser's {@code RoomClient}. */
final class TypeScript {
  private TypeScript() {}

  static String of(List<Schema> rooms) {
    var byName = new TreeMap<String, String>();
    for (Schema room : rooms) {
      Kind own = room.entities().get(Packets.ROOM);
      String members =
          """
              state: %s;
              input: %s;
              entities: %s;
              events: %s;
          """
              .formatted(
                  object(own, ""),
                  object(room.input(), ""),
                  table(
                      room.entities().subList(Packets.FIRST_ENTITY, room.entities().size()),
                      "id: number; "),
                  table(room.events(), ""));
      if (byName.put(own.name(), "  " + own.name() + ": {\n" + members + "  };\n") != null) {
        throw new IllegalArgumentException(
            "Two classes of room are named " + own.name() + ". Rename one.");
      }
    }
    return "export interface Rooms {\n" + String.join("", byName.values()) + "}\n";
  }

  private static String table(List<Kind> kinds, String first) {
    return kinds.isEmpty()
        ? "{}"
        : kinds.stream()
            .map(kind -> "      " + kind.name() + ": " + object(kind, first) + ";\n")
            .collect(Collectors.joining("", "{\n", "    }"));
  }

  private static String object(Kind kind, String first) {
    String members =
        kind.fields().stream()
            .map(field -> field.name() + ": " + typeOf(field) + "; ")
            .collect(Collectors.joining("", first, ""));
    return members.isEmpty() ? "{}" : "{ " + members.substring(0, members.length() - 2) + " }";
  }

  private static String typeOf(FieldSpec field) {
    return switch (field.type()) {
      case BOOLEAN -> "boolean";
      case INTEGER, FLOAT, DOUBLE, FIXED -> "number";
      case TEXT -> "string";
      case ENUM ->
          field.constants().stream()
              .map(name -> "'" + name + "' | ")
              .collect(Collectors.joining("", "", "null"));
    };
  }
}
