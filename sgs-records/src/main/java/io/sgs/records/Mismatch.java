package io.sgs.records;

/** A value or its JSON does not fit its shape. The path grows as the exception travels outwards. */
final class Mismatch extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String problem;
  private String path = "";

  /** The problem follows the field's name in a sentence. */
  Mismatch(String problem) {
    this.problem = problem;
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

  @Override
  public String getMessage() {
    return (path.isEmpty() ? "The value " : "The field " + path + " ") + problem + ".";
  }
}
