package io.sgs.bootstrap;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The unpacked archive, in which everything is already built. */
record Archive(Path home) implements Installation {
  private static final List<String> REQUIRED_MODULES =
      List.of(
          "java.compiler",
          "java.logging",
          "java.management",
          "java.naming",
          "java.net.http",
          "java.sql",
          "java.xml",
          "jdk.management",
          "jdk.net",
          "jdk.unsupported");

  @Override
  public List<Path> serverClassPath(String... modules) throws IOException {
    checkRuntime();
    return jarsIn("lib");
  }

  @Override
  public List<Path> toolClassPath(String... modules) throws IOException {
    var jars = new ArrayList<>(jarsIn("lib/tools"));
    jars.add(home.resolve("examples/snowman/snowman.jar"));
    jars.add(home.resolve("examples/skirmish/skirmish.jar"));
    jars.addAll(serverClassPath());
    return jars;
  }

  private List<Path> jarsIn(String folder) throws IOException {
    try (var files = Files.list(home.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }

  /** A runtime made by jlink may lack a module, which would otherwise show only on first use. */
  private static void checkRuntime() {
    var missing = new ArrayList<>(REQUIRED_MODULES);
    if (Runtime.version().feature() < 22) {
      missing.add("jdk.crypto.ec");
    }
    missing.removeIf(module -> ModuleFinder.ofSystem().find(module).isPresent());
    if (!missing.isEmpty()) {
      throw new LaunchException(
          "%s lacks the modules %s. Use a whole JRE, or add them with jlink."
              .formatted(System.getProperty("java.home"), String.join(",", missing)));
    }
  }
}
