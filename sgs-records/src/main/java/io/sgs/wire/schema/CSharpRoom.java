package io.sgs.wire.schema;

import static io.sgs.wire.schema.CSharpNames.literal;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sgs.wire.schema.RoomSchema.Field;
import io.sgs.wire.schema.RoomSchema.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes one class of room in C#, as a static class that holds its types. Each of those has a
 * member {@code Descriptor}, which tells the client's {@code RoomClient} how to fill in its fields.
 */
final class CSharpRoom {
  private static final String CODECS = "global::Sgs.Codecs.";
  private static final String DESCRIPTOR = "Descriptor";

  /** What a type is to its room, with the C# class that describes such types. */
  private enum Role {
    STATE("StateKind"),
    INPUT("InputKind"),
    ENTITY("EntityKind"),
    EVENT("RoomEventKind");

    final String kindClass;

    Role(String kindClass) {
      this.kindClass = kindClass;
    }
  }

  private final RoomSchema room;
  private final String roomName;
  private final String prefix;
  private final CSharpEnums enums;
  private final CodeWriter out;
  private final CSharpNames names;

  /** The full C# name of each enum, by its name in the schema. */
  private final Map<String, String> enumNames = new HashMap<>();

  CSharpRoom(
      RoomSchema room, String namespacePrefix, String roomName, CSharpEnums enums, CodeWriter out) {
    this.room = room;
    this.roomName = roomName;
    this.prefix = namespacePrefix + roomName + ".";
    this.enums = enums;
    this.out = out;
    names = CSharpNames.membersOf(roomName);
  }

  void write() {
    String state = claimClass("State");
    String input = claimClass("Input");
    out.open("public static class %s", roomName);
    room.enums()
        .forEach(
            (name, constants) -> {
              var source = new CSharpEnums.Source(name, constants);
              CSharpEnums.Written written = enums.find(source);
              if (written == null) {
                written = enums.write(source, prefix, names.claim(name));
              }
              enumNames.put(name, written.type());
            });
    writeType(Role.STATE, state, room.state());
    writeType(Role.INPUT, input, room.input());
    room.entities().forEach(kind -> writeType(Role.ENTITY, claimClass(kind.name()), kind));
    room.events().forEach(kind -> writeType(Role.EVENT, claimClass(kind.name()), kind));
    out.close();
  }

  /** A class may not be named as its own member is. */
  private String claimClass(String name) {
    String claimed = names.claim(name);
    return claimed.equals(DESCRIPTOR) ? names.claim(name) : claimed;
  }

  private void writeType(Role role, String name, Kind kind) {
    String self = prefix + name;
    String kindType = CODECS + role.kindClass + "<" + self + ">";
    String inputInterface = CODECS + "IRoomInput<" + self + ">";
    var scope =
        switch (role) {
          case ENTITY -> CSharpNames.membersOf(name, DESCRIPTOR, "Id", "Tag");
          case EVENT -> CSharpNames.membersOfRecord(name, DESCRIPTOR);
          case STATE, INPUT -> CSharpNames.membersOf(name, DESCRIPTOR);
        };
    List<String> members = kind.fields().stream().map(field -> scope.claim(field.name())).toList();
    switch (role) {
      case INPUT -> out.open("public partial struct %s : %s", name, inputInterface);
      case ENTITY -> out.open("public sealed partial class %s : global::Sgs.RoomEntity", name);
      case STATE -> out.open("public sealed partial class %s", name);
      case EVENT -> out.open("public sealed partial record %s", name);
    }
    out.line(
        "%s static readonly %s Descriptor = new(%s%s%s",
        role == Role.INPUT ? "private" : "public",
        kindType,
        literal(kind.name()),
        role == Role.INPUT ? "" : ", static () => new()",
        members.isEmpty() ? ");" : ",");
    for (int i = 0; i < members.size(); i++) {
      out.line(
          "    %sRoomField<%s>.%s%s",
          CODECS,
          self,
          codec(role, kind.fields().get(i), "o." + members.get(i)),
          i == members.size() - 1 ? ");" : ",");
    }
    out.gap();
    for (int i = 0; i < members.size(); i++) {
      writeProperty(kind.fields().get(i), members.get(i));
    }
    if (role == Role.INPUT) {
      out.gap();
      out.line("%s %s.Descriptor => Descriptor;", kindType, inputInterface);
    }
    out.close();
  }

  private void writeProperty(Field field, String member) {
    if (field.min() != null && field.max() != null) {
      out.line("/// <summary>From %s to %s.</summary>", field.min(), field.max());
    }
    Type type = field.type();
    out.line(
        "public %s %s { get; set; }%s",
        typeOf(type), member, type.kind() == Type.Kind.STRING ? " = \"\";" : "");
  }

  /** The client reads inputs to send them, and reads an entity's numbers to predict them. */
  private String codec(Role role, Field field, String member) {
    Type type = field.type();
    String name = literal(field.name());
    boolean isInput = role == Role.INPUT;
    String assign = "static (o, v) => " + member + " = ";
    return switch (type.kind()) {
      case STRING -> "Text(%s, %sv)".formatted(name, assign);
      case BOOLEAN ->
          isInput
              ? "Number(%s, static o => %s ? 1 : 0, null)".formatted(name, member)
              : "Number(%s, null, %sv != 0)".formatted(name, assign);
      case NAMED -> {
        String constants =
            room.constantsOf(field).stream().map(CSharpNames::literal).collect(joining(", "));
        String value = (type.nullable() ? "v < 0 ? null : " : "") + "(" + typeOf(type) + ")v";
        yield "Enum(%s, new string[] { %s }, %s)"
            .formatted(
                name,
                constants,
                isInput ? "static o => (int)" + member + ", null" : "null, " + assign + value);
      }
      default ->
          "Number(%s, %s, %s)"
              .formatted(
                  name,
                  isInput || role == Role.ENTITY ? "static o => " + member : "null",
                  isInput ? "null" : assign + "(" + typeOf(type) + ")v");
    };
  }

  private String typeOf(Type type) {
    return type.name() == null
        ? CSharpRecords.scalarOf(type.kind())
        : requireNonNull(enumNames.get(type.name())) + (type.nullable() ? "?" : "");
  }
}
