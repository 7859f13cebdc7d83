package io.sgs.launcher.dev;

import org.jspecify.annotations.Nullable;

/** Something that the developer has to mend. */
record Problem(Kind kind, String message, @Nullable Place place, @Nullable String stack) {
  enum Kind {
    COMPILE,
    BUILD,
    /** The build cannot read the stored world, and a fresh world is on offer. */
    WORLD,
    EXCEPTION
  }

  /**
   * @param file relative to the project
   * @param source the text of the line
   */
  record Place(String file, int line, @Nullable String source) {}

  static Problem ofBuild(String message) {
    return new Problem(Kind.BUILD, message, null, null);
  }
}
