package io.sgs.wire.schema;

import static io.sgs.wire.schema.CSharpNames.literal;
import static java.util.Objects.requireNonNull;

import io.sgs.wire.schema.Definition.Case;
import io.sgs.wire.schema.Definition.Enumeration;
import io.sgs.wire.schema.Definition.Field;
import io.sgs.wire.schema.Definition.Struct;
import io.sgs.wire.schema.Definition.Union;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a game's records, enums and unions in C#, and then their codecs.
 *
 * <p>A game may name a type anything, even String or System. So every type is referred to by its
 * full name, and the codecs are in a class of their own, where no name of the game's is in scope. A
 * union is an interface, because a record may be a case of several.
 */
final class CSharpRecords {
  static final String CODECS = "ApiCodecs";
  static final String UNRECOGNIZED = "Unrecognized";

  private static final String JSON = "global::Sgs.Codecs.Json";
  private static final String CODEC = "global::Sgs.Codecs.JsonCodec";
  private static final String COLLECTIONS = "global::System.Collections.Generic.";

  private final Schema schema;
  private final String prefix;
  private final CSharpEnums enums;
  private final CodeWriter out;
  private final Map<String, Definition> types;

  /** The C# name of each type, by its name in the schema. */
  private final Map<String, String> typeNames = new HashMap<>();

  /** For each type that has been written, the C# names of its fields or constants, or its cases. */
  private final Map<String, List<String>> memberNames = new HashMap<>();

  /** The prefix leads to the file's namespace, whose names are claimed from {@code names}. */
  CSharpRecords(
      Schema schema, String prefix, CSharpNames names, CSharpEnums enums, CodeWriter out) {
    this.schema = schema;
    this.prefix = prefix;
    this.enums = enums;
    this.out = out;
    types = schema.typesReachedWith(schema.requests().values());
    types.keySet().forEach(name -> typeNames.put(name, names.claim(name)));
  }

  void write() {
    out.open("public static class Api");
    out.line("public const int Version = %s;", schema.version());
    writeKinds("Events", "EventKind", schema.events());
    writeKinds("Maps", "MapKind", schema.mirrors());
    out.close();
    types.forEach((name, definition) -> memberNames.put(name, writeType(name, definition)));
    out.open("internal static class %s", CODECS);
    types.forEach(this::writeCodec);
    out.close();
  }

  private void writeKinds(String table, String kindClass, Map<String, Type> kinds) {
    var names = CSharpNames.membersOf(table);
    out.open("public static class %s", table);
    kinds.forEach(
        (name, type) ->
            out.line(
                "public static readonly global::Sgs.%s<%s> %s = new(%s, %s);",
                kindClass, typeOf(type), names.claim(name), literal(name), reader(type)));
    out.close();
  }

  private List<String> writeType(String name, Definition definition) {
    if (definition instanceof Struct struct) {
      return writeRecord(name, struct);
    } else if (definition instanceof Enumeration enumeration) {
      var source = new CSharpEnums.Source(name, enumeration.constants());
      return enums.write(source, prefix, nameOf(name)).members();
    }
    return writeInterface(name, (Union) definition);
  }

  private List<String> writeRecord(String name, Struct struct) {
    var bases = new ArrayList<String>();
    Schema.Request request = schema.requests().get(name);
    if (request != null) {
      bases.add(interfaceOf(request));
    }
    types.forEach(
        (other, definition) -> {
          if (definition instanceof Union
              && definition.parts().anyMatch(Type.named(name)::equals)) {
            bases.add(prefix + nameOf(other));
          }
        });
    out.open(
        "public sealed partial record %s%s",
        nameOf(name), bases.isEmpty() ? "" : " : " + String.join(", ", bases));
    var names = CSharpNames.membersOfRecord(nameOf(name));
    var members = new ArrayList<String>();
    for (Field field : struct.fields()) {
      String member = names.claim(field.name());
      members.add(member);
      out.line(
          "public %s %s { get; set; }%s", typeOf(field.type()), member, initializer(field.type()));
    }
    if (request != null) {
      writeRequestMembers(name, request);
    }
    out.close();
    return members;
  }

  private String interfaceOf(Schema.Request request) {
    return "global::Sgs.IRequest"
        + (request.answer() == null ? "" : "<" + typeOf(request.answer()) + ">");
  }

  /** These are explicit implementations, so that they leave every name to the game's fields. */
  private void writeRequestMembers(String name, Schema.Request request) {
    out.gap();
    out.line("string global::Sgs.IRequest.RequestName => %s;", literal(name));
    out.line("%s global::Sgs.IRequest.ToJson() => %s(this);", JSON, writer(request.body()));
    Type answer = request.answer();
    if (answer != null) {
      out.line(
          "%s %s.ReadAnswer(%s json) => %s;",
          typeOf(answer), interfaceOf(request), JSON, read(answer, "json"));
    }
  }

  /** A case with no fields has no name in the schema, so its class goes inside the interface. */
  private List<String> writeInterface(String name, Union union) {
    String self = prefix + nameOf(name);
    var names = CSharpNames.membersOf(nameOf(name));
    String unrecognized = names.claim(UNRECOGNIZED);
    var classes = new ArrayList<String>();
    out.open("public partial interface %s", nameOf(name));
    for (Case choice : union.cases()) {
      if (choice.body() != null) {
        classes.add(typeOf(choice.body()));
      } else {
        String nested = names.claim(choice.name());
        classes.add(self + "." + nested);
        out.line("public sealed partial record %s : %s { }", nested, self);
      }
    }
    out.gap();
    out.line("/// <summary>A case that the server has and this build lacks.</summary>");
    out.line("public sealed partial record %s : %s { }", unrecognized, self);
    out.close();
    classes.add(self + "." + unrecognized);
    return classes;
  }

  private void writeCodec(String name, Definition definition) {
    List<String> members = requireNonNull(memberNames.get(name));
    String type = prefix + nameOf(name);
    String read = "internal static %s Read%s(%s json) =>".formatted(type, nameOf(name), JSON);
    String write = "internal static %s Write%s(%s value) =>".formatted(JSON, nameOf(name), type);
    if (definition instanceof Struct struct) {
      writeRecordCodec(read, write, struct.fields(), members);
    } else if (definition instanceof Enumeration enumeration) {
      writeEnumCodec(read, write, type, enumeration.constants(), members);
    } else {
      writeUnionCodec(read, write, ((Union) definition).cases(), members);
    }
  }

  private void writeRecordCodec(
      String read, String write, List<Field> fields, List<String> members) {
    out.open("%s new()", read);
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      out.line(
          "%s = %s.ReadField(json, %s, %s),",
          members.get(i), CODEC, literal(field.name()), reader(field.type()));
    }
    out.closeExpression();
    out.open("%s new global::Sgs.Codecs.JsonFields(value)", write);
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      out.line(
          "{ %s, value.%s, %s },", literal(field.name()), members.get(i), writer(field.type()));
    }
    out.closeExpression();
  }

  private void writeEnumCodec(
      String read, String write, String type, List<String> constants, List<String> members) {
    out.open("%s %s.ReadString(json) switch", read, CODEC);
    for (int i = 0; i < constants.size(); i++) {
      out.line("%s => %s.%s,", literal(constants.get(i)), type, members.get(i));
    }
    out.line("_ => %s.%s,", type, UNRECOGNIZED);
    out.closeExpression();
    out.open("%s value switch", write);
    for (int i = 0; i < constants.size(); i++) {
      out.line("%s.%s => %s.Of(%s),", type, members.get(i), JSON, literal(constants.get(i)));
    }
    out.line("_ => %s.RefuseChoice(value),", CODEC);
    out.closeExpression();
  }

  private void writeUnionCodec(String read, String write, List<Case> cases, List<String> classes) {
    out.open("%s %s.ReadCase(json) switch", read, CODEC);
    for (int i = 0; i < cases.size(); i++) {
      Type body = cases.get(i).body();
      out.line(
          "%s => %s,",
          literal(cases.get(i).name()),
          body == null ? "new " + classes.get(i) + "()" : read(body, "json"));
    }
    out.line("_ => new %s(),", classes.get(cases.size()));
    out.closeExpression();
    out.open("%s value switch", write);
    for (int i = 0; i < cases.size(); i++) {
      Type body = cases.get(i).body();
      out.line(
          "%s %s => %s.WriteCase(%s, %s),",
          classes.get(i),
          body == null ? "_" : "body",
          CODEC,
          literal(cases.get(i).name()),
          body == null ? JSON + ".Null" : writer(body) + "(body)");
    }
    out.line("_ => %s.RefuseChoice(value),", CODEC);
    out.closeExpression();
  }

  private String nameOf(String type) {
    return requireNonNull(typeNames.get(type));
  }

  private String typeOf(Type type) {
    String text =
        switch (type.kind()) {
          case LIST -> COLLECTIONS + "List<" + typeOf(type.element()) + ">";
          case MAP -> COLLECTIONS + "Dictionary<string, " + typeOf(type.element()) + ">";
          case NAMED -> prefix + nameOf(requireNonNull(type.name()));
          default -> scalarOf(type.kind());
        };
    return type.nullable() ? text + "?" : text;
  }

  static String scalarOf(Type.Kind kind) {
    return switch (kind) {
      case BOOLEAN -> "bool";
      case INT8 -> "sbyte";
      case INT16 -> "short";
      case INT32 -> "int";
      case INT64 -> "long";
      case FLOAT32 -> "float";
      case FLOAT64 -> "double";
      case STRING -> "string";
      case BIG_INTEGER -> "global::System.Numerics.BigInteger";
      case UUID -> "global::System.Guid";
      case INSTANT -> "global::System.DateTimeOffset";
      case LIST, MAP, NAMED -> throw new IllegalArgumentException(kind + " is no scalar");
    };
  }

  /** A record or a union has no empty value, so a request that leaves it null is refused. */
  private String initializer(Type type) {
    if (type.nullable() || isValueType(type)) {
      return "";
    }
    return switch (type.kind()) {
      case STRING -> " = \"\";";
      case LIST, MAP -> " = new();";
      default -> " = null!;";
    };
  }

  private boolean isValueType(Type type) {
    return switch (type.kind()) {
      case STRING, LIST, MAP -> false;
      case NAMED -> schema.definitionOf(type) instanceof Enumeration;
      default -> true;
    };
  }

  /** An expression that reads the JSON in a variable. */
  private String read(Type type, String variable) {
    if (type.nullable()) {
      return "%s.IsNull ? default(%s) : %s"
          .formatted(variable, typeOf(type), read(type.notNull(), variable));
    }
    return type.of() == null
        ? "%s(%s)".formatted(methodOf("Read", type), variable)
        : "%s(%s, %s)".formatted(methodOf("Read", type), variable, reader(type.element()));
  }

  /** A lambda that reads a value. A nested one may reuse the name of its parameter. */
  private String reader(Type type) {
    return "static x => " + read(type, "x");
  }

  /** A method or a lambda that writes a value. For a record that is not null, it is a method. */
  private String writer(Type type) {
    return type.nullable() || type.of() != null
        ? "static x => " + write(type, "x")
        : methodOf("Write", type);
  }

  private String write(Type type, String variable) {
    if (type.nullable()) {
      return "%s == null ? %s.Null : %s"
          .formatted(
              variable,
              JSON,
              write(type.notNull(), isValueType(type) ? variable + ".Value" : variable));
    }
    return type.of() == null
        ? "%s(%s)".formatted(methodOf("Write", type), variable)
        : "%s(%s, %s)".formatted(methodOf("Write", type), variable, writer(type.element()));
  }

  /** The name of the method that reads or writes a type. */
  private String methodOf(String verb, Type type) {
    return type.name() != null
        ? prefix + CODECS + "." + verb + nameOf(type.name())
        : CODEC + "." + verb + new CSharpNames(List.of()).claimConstant(type.kind().name());
  }
}
