package io.sgs.wire.schema;

import static io.sgs.wire.schema.CSharpNames.literal;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the enums of one C# file, each of them once.
 *
 * <p>The schema lists an enum separately for the records and for each room that has it. Entries
 * with the same name and constants become one type at the top level, so that a game can compare
 * their values.
 */
final class CSharpEnums {
  /** An enum as the schema has it. The constants' order counts, since rooms go by position. */
  record Source(String name, List<String> constants) {}

  /** An enum that has been written, with its full C# name and the names of its members. */
  record Written(String type, List<String> members) {}

  private final Map<Source, Written> written = new LinkedHashMap<>();
  private final CodeWriter out;

  CSharpEnums(CodeWriter out) {
    this.out = out;
  }

  @Nullable Written find(Source source) {
    return written.get(source);
  }

  /** Writes an enum that is numbered from 0. The prefix leads to the scope that is open. */
  Written write(Source source, String prefix, String name) {
    var names = new CSharpNames(List.of(CSharpRecords.UNRECOGNIZED));
    List<String> members = source.constants().stream().map(names::claimConstant).toList();
    out.open("public enum %s", name);
    members.forEach(member -> out.line("%s,", member));
    out.gap();
    out.line("/// <summary>A constant that the server has and this build lacks.</summary>");
    out.line("%s = -1,", CSharpRecords.UNRECOGNIZED);
    out.close();
    var result = new Written(prefix + name, members);
    written.put(source, result);
    return result;
  }

  /** Writes the enums that several rooms have, unless the records have them too. */
  void writeShared(Collection<RoomSchema> rooms, String prefix, CSharpNames names) {
    var seen = new HashSet<Source>();
    for (RoomSchema room : rooms) {
      room.enums()
          .forEach(
              (name, constants) -> {
                var source = new Source(name, constants);
                if (!seen.add(source) && find(source) == null) {
                  write(source, prefix, names.claim(name));
                }
              });
    }
  }

  /** Writes the extension method WireName for each enum that has been written. */
  void writeWireNames(CSharpNames names) {
    if (written.isEmpty()) {
      return;
    }
    out.open("public static class %s", names.claim("WireNames"));
    written.forEach(this::writeWireName);
    out.close();
  }

  private void writeWireName(Source source, Written target) {
    out.line("/// <summary>The constant's name in Java. It is empty for Unrecognized.</summary>");
    out.openAttached("public static string WireName(this %s value) => value switch", target.type());
    for (int i = 0; i < target.members().size(); i++) {
      out.line(
          "%s.%s => %s,",
          target.type(), target.members().get(i), literal(source.constants().get(i)));
    }
    out.line("_ => \"\",");
    out.closeExpression();
  }
}
