package io.sgs.launcher.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The copy of SGS that is running, as {@code bin/sgs} has built it or as unpacked. */
record Checkout(Path home) {
  /** What a game and its tests use. The launcher is here for its logging. */
  static final List<String> MODULES =
      List.of(
          "sgs-protocol", "sgs-client", "sgs-server", "sgs-records", "sgs-testkit", "sgs-launcher");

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
    return Stream.concat(MODULES.stream(), Stream.of("sgs-perf")).map(this::jar).toList();
  }

  /** The folder of the root pom, which has each module's pom in a folder of its name. */
  Path poms() {
    return isArchive() ? home.resolve("lib/poms") : home;
  }

  private Path jar(String artifact) {
    String file = artifact + ".jar";
    if (isArchive()) {
      Path shared = home.resolve("lib").resolve(file);
      return Files.exists(shared) ? shared : home.resolve("lib/tools").resolve(file);
    }
    return home.resolve(artifact.equals("sgs-perf") ? "perf" : artifact)
        .resolve("target/sgs")
        .resolve(file);
  }

  private boolean isArchive() {
    return Files.exists(home.resolve("lib/sgs-launcher.jar"));
  }
}
