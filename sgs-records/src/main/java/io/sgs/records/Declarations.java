package io.sgs.records;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Gathers the named types that an API reaches. Walking them also proves that each can be sent. */
final class Declarations {
  private final Map<String, Class<?>> owners = new HashMap<>();
  private final Map<String, String> texts = new TreeMap<>();

  /** Declares an object type, and returns its name. */
  String record(Class<?> type, Supplier<List<String>> fields) {
    return declare(type, name -> "export interface " + name + " " + block(fields.get(), ""));
  }

  /** Declares a choice of types, and returns its name. */
  String union(Class<?> type, Supplier<List<String>> choices) {
    return declare(
        type,
        name -> {
          String all = String.join(" | ", choices.get());
          return "export type %s = %s;".formatted(name, all.isEmpty() ? "never" : all);
        });
  }

  private String declare(Class<?> type, Function<String, String> text) {
    String name = type.getSimpleName();
    Class<?> owner = owners.putIfAbsent(name, type);
    if (name.equals("Api")) {
      throw new IllegalArgumentException(
          type.getName() + " has the name of the whole API. Rename it.");
    } else if (owner == null) {
      texts.put(name, text.apply(name));
    } else if (owner != type) {
      throw new IllegalArgumentException(
          "Clients would know both %s and %s as %s. Rename one."
              .formatted(owner.getName(), type.getName(), name));
    }
    return name;
  }

  /** With no members, plain braces would let anything through. */
  static String block(List<String> members, String indent) {
    return members.isEmpty()
        ? "{ [key: string]: never }"
        : members.stream()
            .map(member -> indent + "  " + member + ";\n")
            .collect(Collectors.joining("", "{\n", indent + "}"));
  }

  /** All of them, in the order of their names. */
  String text() {
    return texts.values().stream().map(text -> "\n" + text + "\n").collect(Collectors.joining());
  }
}
