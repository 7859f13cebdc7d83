package io.sgs.bootstrap;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Where SGS's jars are. Both methods take the modules that a command needs besides the launcher, in
 * dependency order, which a checkout builds first.
 */
sealed interface Installation permits Archive, Checkout {
  /** Returns what a game compiles against and runs on. */
  List<Path> serverClassPath(String... modules) throws IOException, InterruptedException;

  /** Returns a class path for the tool that the last of the modules holds. */
  List<Path> toolClassPath(String... modules) throws IOException, InterruptedException;
}
