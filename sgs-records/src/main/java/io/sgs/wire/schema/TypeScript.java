package io.sgs.wire.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the declarations for a player's client, which is told nothing of the back office. */
public final class TypeScript {
  private TypeScript() {}

  public static String of(Schema schema) {
    String first =
        schema.raw()
            ? "// Written by \"sgs types\" from the game's rooms. Change those, and run it again.\n"
            : records(schema);
    return schema.rooms().isEmpty()
        ? first
        : schema.rooms().entrySet().stream()
            .map(each -> "  " + each.getKey() + ": {\n" + room(each.getValue()) + "  };\n")
            .collect(joining("", first + "\nexport interface Rooms {\n", "}\n"));
  }

  private static String room(RoomSchema room) {
    return """
            state: %s;
            input: %s;
            entities: %s;
            events: %s;
        """
        .formatted(
            object(room, room.state(), List.of()),
            object(room, room.input(), List.of()),
            kinds(room, room.entities(), List.of("id: number")),
            kinds(room, room.events(), List.of()));
  }

  private static String kinds(RoomSchema room, List<RoomSchema.Kind> kinds, List<String> first) {
    List<String> rows =
        kinds.stream().map(kind -> kind.name() + ": " + object(room, kind, first)).toList();
    return rows.isEmpty() ? "{}" : block(rows, "    ");
  }

  private static String object(RoomSchema room, RoomSchema.Kind kind, List<String> first) {
    var members = new ArrayList<>(first);
    kind.fields().forEach(field -> members.add(field.name() + ": " + roomType(room, field)));
    return members.isEmpty() ? "{}" : "{ " + String.join("; ", members) + " }";
  }

  private static String roomType(RoomSchema room, RoomSchema.Field field) {
    return field.type().name() == null
        ? type(field.type())
        : Stream.concat(
                room.constantsOf(field).stream().map(constant -> "'" + constant + "'"),
                Stream.ofNullable(field.type().nullable() ? "null" : null))
            .collect(joining(" | "));
  }

  private static String records(Schema schema) {
    return """
        // Written by "sgs types" from the game's records. Change those, and run it again.

        export interface Api {
        %s  requests: %s;
          events: %s;
          mirrors: %s;
        }
        %s"""
        .formatted(
            schema.version() == 0 ? "" : "  version: " + schema.version() + ";\n",
            table(schema.requests(), TypeScript::request),
            table(schema.events(), TypeScript::type),
            table(schema.mirrors(), TypeScript::type),
            schema.typesReachedWith(schema.requests().values()).entrySet().stream()
                .map(each -> "\n" + declaration(each.getKey(), each.getValue()) + "\n")
                .collect(joining()));
  }

  private static <T> String table(Map<String, T> rows, Function<T, String> text) {
    List<String> members =
        rows.entrySet().stream()
            .map(row -> row.getKey() + ": " + text.apply(row.getValue()))
            .toList();
    return members.isEmpty() ? "{}" : block(members, "  ");
  }

  private static String request(Schema.Request request) {
    return "{ body: %s; answer: %s }"
        .formatted(
            type(request.body()), request.answer() == null ? "null" : type(request.answer()));
  }

  private static String declaration(String name, Definition definition) {
    if (definition instanceof Definition.Struct struct) {
      List<String> fields = struct.fields().stream().map(TypeScript::field).toList();
      return "export interface " + name + " " + block(fields, "");
    }
    Stream<String> choices =
        definition instanceof Definition.Enumeration enumeration
            ? enumeration.constants().stream().map(constant -> "'" + constant + "'")
            : ((Definition.Union) definition).cases().stream().map(TypeScript::tagged);
    String all = choices.collect(joining(" | "));
    return "export type %s = %s;".formatted(name, all.isEmpty() ? "never" : all);
  }

  private static String field(Definition.Field field) {
    return field.name() + (field.type().nullable() ? "?: " : ": ") + type(field.type());
  }

  private static String tagged(Definition.Case choice) {
    String tag = "{ type: '" + choice.name() + "' }";
    return choice.body() == null ? tag : "(%s & %s)".formatted(tag, type(choice.body()));
  }

  private static String type(Type type) {
    String text =
        switch (type.kind()) {
          case BOOLEAN -> "boolean";
          case INT8, INT16, INT32, INT64, FLOAT32, FLOAT64 -> "number";
          case STRING, BIG_INTEGER, UUID, INSTANT -> "string";
          case LIST ->
              type.element().nullable()
                  ? "(" + type(type.element()) + ")[]"
                  : type(type.element()) + "[]";
          case MAP -> "{ [key: string]: " + type(type.element()) + " }";
          case NAMED -> requireNonNull(type.name());
        };
    return type.nullable() ? text + " | null" : text;
  }

  /** With no members, plain braces would let anything through. */
  private static String block(List<String> members, String indent) {
    return members.isEmpty()
        ? "{ [key: string]: never }"
        : members.stream()
            .map(member -> indent + "  " + member + ";\n")
            .collect(joining("", "{\n", indent + "}"));
  }
}
