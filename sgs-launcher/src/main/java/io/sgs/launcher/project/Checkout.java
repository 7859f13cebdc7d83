package io.sgs.launcher.project;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The copy of SGS that is running, as {@code bin/sgs} has built it. */
record Checkout(Path home) {
  /** What a game and its tests use. The launcher is here for its logging. */
  static final List<String> MODULES =
      List.of("sgs-protocol", "sgs-client", "sgs-server", "sgs-testkit", "sgs-launcher");

  static Checkout current() {
    String home = System.getProperty("sgs.home");
    if (home == null) {
      throw new ProjectException("SGS's jars cannot be found. Run this command through bin/sgs.");
    }
    return new Checkout(Path.of(home));
  }

  Path script() {
    return home.resolve("bin/sgs");
  }

  /** The harness's jar is here for {@code io.sgs.bot}, which needs none of its libraries. */
  List<Path> jars() {
    return Stream.concat(
            MODULES.stream().map(module -> module + "/target/sgs/" + module + ".jar"),
            Stream.of("perf/target/sgs/sgs-perf.jar"))
        .map(home::resolve)
        .toList();
  }
}
