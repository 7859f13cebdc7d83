package io.sgs.simulation.check;

import org.jspecify.annotations.Nullable;

/** How a rule objects. */
final class Breach extends RuntimeException {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("AnnotateFormatMethod")
  Breach(String format, @Nullable Object... arguments) {
    super(format.formatted(arguments));
  }

  static void unless(boolean holds, String format, @Nullable Object... arguments) {
    if (!holds) {
      throw new Breach(format, arguments);
    }
  }
}
