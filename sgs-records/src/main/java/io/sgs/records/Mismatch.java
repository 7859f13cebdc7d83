package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/** A value or its JSON does not fit its shape. The path grows as the exception travels outwards. */
final class Mismatch extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String problem;
  private String path = "";

  /** The problem follows the field's name in a sentence. */
  Mismatch(String problem) {
    this.problem = problem;
  }

  /** A client is told the name that it lacks. What a player sent is not repeated. */
  static Mismatch notAmong(Set<String> names, JsonNode given, boolean strict) {
    String problem = "must be one of " + String.join(", ", names);
    return new Mismatch(strict ? problem : problem + ", and is " + Wire.shorten("" + given, 64));
  }

  Mismatch inField(String name) {
    return inside(Wire.shorten(name, 64));
  }

  Mismatch atIndex(int index) {
    return inside("[" + index + "]");
  }

  private Mismatch inside(String step) {
    path = step + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path;
    return this;
  }

  String path() {
    return path;
  }

  /** Says why a client cannot make a record of what the server sent, and what to do. */
  static String explainUnreadable(String what, RuntimeException failure) {
    return "This client cannot read %s. %s Update the client to the game's present records."
        .formatted(what, failure instanceof Mismatch ? failure.getMessage() : failure + ".");
  }

  @Override
  public String getMessage() {
    return (path.isEmpty() ? "The value " : "The field " + path + " ") + problem + ".";
  }
}
