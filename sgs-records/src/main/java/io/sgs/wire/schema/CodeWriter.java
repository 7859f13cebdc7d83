package io.sgs.wire.schema;

/** Builds source text whose blocks have their braces on lines of their own. */
@SuppressWarnings(
    "AnnotateFormatMethod") // Clients get this module without Error Prone's annotations.
final class CodeWriter {
  private final StringBuilder text = new StringBuilder();
  private int depth;

  /** Whether the next line is set off from what came before. The end of a block never is. */
  private boolean gap;

  private boolean atStartOfBlock = true;

  void line(String format, Object... arguments) {
    if (gap && !atStartOfBlock) {
      text.append('\n');
    }
    gap = false;
    atStartOfBlock = false;
    text.append("    ".repeat(depth)).append(String.format(format, arguments)).append('\n');
  }

  void gap() {
    gap = true;
  }

  /** Writes a heading, such as that of a class, and starts its block. */
  void open(String format, Object... arguments) {
    gap();
    openAttached(format, arguments);
  }

  /** As {@link #open}, for a heading that belongs with the comment before it. */
  void openAttached(String format, Object... arguments) {
    line(format, arguments);
    line("{");
    depth++;
    atStartOfBlock = true;
  }

  void close() {
    closeWith("}");
  }

  /** Ends a block that is the last part of an expression. */
  void closeExpression() {
    closeWith("};");
  }

  private void closeWith(String brace) {
    depth--;
    gap = false;
    line("%s", brace);
    gap();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
