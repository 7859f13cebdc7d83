package io.sgs.launcher;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sgs.engine.web.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Release 0.1.0, compiled from the repository's history. It runs on this build's libraries, which
 * spares a build by Maven.
 */
final class FirstRelease {
  private static final String COMMIT = "caeb1668697266d62c6a12e2bf7efdc7ac55c999";
  private static final List<String> MODULES =
      List.of(
          "sgs-protocol", "sgs-client", "sgs-server", "sgs-records", "sgs-cluster", "sgs-launcher");
  private static final File ROOT = new File("..");

  private final String classPath;

  /** Skips the test if the history is missing, even in CI, whose clone may be shallow. */
  FirstRelease(Path folder) throws IOException, InterruptedException {
    assumeTrue(
        isInHistory(),
        "This test needs git, and the commit of 0.1.0. In a shallow clone, run: git fetch --unshallow");
    String archive = folder.resolve("sources.tar").toString();
    var export = new ProcessBuilder("git", "archive", "--output=" + archive, COMMIT);
    MODULES.forEach(module -> export.command().add(module + "/src/main"));
    Programs.run(export.directory(ROOT));
    Programs.run(new ProcessBuilder("tar", "-xf", archive).directory(folder.toFile()));

    Path classes = Files.createDirectory(folder.resolve("classes"));
    Stream<String> resources =
        MODULES.stream().map(module -> folder.resolve(module + "/src/main/resources").toString());
    classPath =
        Stream.of(Stream.of(classes.toString()), resources, libraries())
            .flatMap(entries -> entries)
            .collect(joining(File.pathSeparator));
    try (Stream<Path> files = Files.walk(folder)) {
      compile(
          files.filter(file -> file.toString().matches(".*/src/main/java/.*\\.java")).toList(),
          classes);
    }
  }

  private static boolean isInHistory() throws InterruptedException {
    try {
      return new ProcessBuilder("git", "cat-file", "-e", COMMIT).directory(ROOT).start().waitFor()
          == 0;
    } catch (IOException noGit) {
      return false;
    }
  }

  private static Stream<String> libraries() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> entry.endsWith(".jar") && !new File(entry).getName().startsWith("sgs-"));
  }

  /** Compiles against that release. */
  void compile(List<Path> sources, Path classes) {
    var arguments =
        new ArrayList<>(
            List.of("-proc:none", "-nowarn", "-encoding", "UTF-8", "-d", classes.toString()));
    arguments.addAll(List.of("-cp", classPath));
    sources.forEach(source -> arguments.add(source.toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .as("the compiler's status")
        .isZero();
  }

  /** Runs that release's {@code sgs} command. */
  Child sgs(Path folder, String... arguments) throws IOException {
    ProcessBuilder command = Child.launcher(classPath);
    command.command().addAll(List.of(arguments));
    return new Child(command, folder);
  }
}
