package io.sgs.engine.admin;

/** What an operator sees of the game's builds, and how the server is moved to the next one. */
public interface Builds {
  /** How a reload went, and a sentence that says so. */
  record Outcome(boolean swapped, String sentence) {}

  /** What has happened since the boot. */
  record Counts(int reloads, int refusals, int leaked) {}

  /** The id of the build that is serving. */
  String serving();

  Counts counts();

  /** Moves to the build that is now on the class path, and blocks until that is done or refused. */
  Outcome tryReload();
}
