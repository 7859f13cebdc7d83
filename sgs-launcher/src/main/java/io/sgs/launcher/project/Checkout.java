package io.sgs.launcher.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The copy of SGS that is running, as {@code bin/sgs} has built it or as unpacked. */
record Checkout(Path home) {
  /** The modules that serve a game. The bootstrap builds a checkout from the same file. */
  static final List<String> SERVER = linesOf("server-modules.txt");

  static final List<String> SERVER_AND_TEST_KIT = plus(SERVER, "sgs-testkit");

  /** The harness's jar is here for {@code io.sgs.bot}, which needs none of its libraries. */
  static final List<String> ALL = plus(SERVER_AND_TEST_KIT, "sgs-perf");

  static Checkout current() {
    String home = System.getProperty("sgs.home");
    if (home == null) {
      throw new ProjectException("SGS's jars cannot be found. Run this command through bin/sgs.");
    }
    return new Checkout(Path.of(home));
  }

  Path script(CommandSyntax syntax) {
    return home.resolve("bin").resolve(syntax == CommandSyntax.WINDOWS ? "sgs.cmd" : "sgs");
  }

  Path jvmOptions() {
    return home.resolve("conf/jvm.options");
  }

  List<Path> jars() {
    return ALL.stream().map(this::jar).toList();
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

  private static List<String> linesOf(String resource) {
    try {
      return Resources.readLines(Resources.getResource(Checkout.class, resource), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> plus(List<String> modules, String module) {
    return Stream.concat(modules.stream(), Stream.of(module)).toList();
  }
}
