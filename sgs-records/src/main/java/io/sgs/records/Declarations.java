package io.sgs.records;

import io.sgs.wire.schema.Definition;
import io.sgs.wire.schema.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Gathers the named types that an API reaches. Walking them also proves that each can be sent. */
final class Declarations {
  private final Map<String, Class<?>> owners = new HashMap<>();
  private final Map<String, Definition> definitions = new TreeMap<>();
  private boolean closed;

  /** Declares a type unless it is known, and returns a reference to it. */
  Type declare(Class<?> type, Supplier<Definition> definition) {
    String name = type.getSimpleName();
    Class<?> owner = owners.putIfAbsent(name, type);
    if (name.equals("Api")) {
      throw new IllegalArgumentException(
          type.getName() + " has the name of the whole API. Rename it.");
    } else if (owner == null) {
      definitions.put(name, definition.get());
    } else if (owner != type) {
      throw new IllegalArgumentException(
          "Clients would know both %s and %s as %s. Rename one."
              .formatted(owner.getName(), type.getName(), name));
    }
    return Type.named(name);
  }

  /** All of them, in the order of their names. */
  Map<String, Definition> definitions() {
    return definitions;
  }

  void close() {
    closed = true;
  }

  void checkOpen(String what) {
    if (closed) {
      throw new IllegalStateException("Declare " + what + " inside declare(), and not later.");
    }
  }

  static IllegalArgumentException twice(String what) {
    return new IllegalArgumentException(what + " is declared twice. Remove one.");
  }
}
