package io.sgs.testsupport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Release 0.1.0, compiled from the repository's history. It runs on this build's libraries, which
 * spares a build by Maven. The first test to need it compiles it, for the tests of all modules.
 */
public final class FirstRelease {
  private static final String COMMIT = "caeb1668697266d62c6a12e2bf7efdc7ac55c999";
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Path CHECKOUT = ROOT.resolve("target/first-release");
  private static final Path CLASSES = CHECKOUT.resolve("classes");

  /** These hold the server and the whole public API. The harness is needed only for its bots. */
  private static final List<String> SOURCES =
      List.of(
          "sgs-protocol/src/main",
          "sgs-client/src/main",
          "sgs-server/src/main",
          "sgs-records/src/main",
          "sgs-cluster/src/main",
          "sgs-launcher/src/main",
          "sgs-testkit/src/main",
          "perf/src/main/java/io/sgs/bot");

  private FirstRelease() {}

  /** Skips the test if the history is missing, even in CI, whose clone may be shallow. */
  public static synchronized FirstRelease build() throws IOException, InterruptedException {
    assumeTrue(
        isInHistory(),
        "This test needs git, and the commit of 0.1.0. In a shallow clone, run: git fetch"
            + " --unshallow");
    var release = new FirstRelease();
    Path done = Files.createDirectories(CHECKOUT).resolve("compiled");
    try (FileChannel lock = FileChannel.open(CHECKOUT.resolve("lock"), CREATE, WRITE)) {
      lock.lock(); // Tests run in several JVMs at once.
      if (!Files.exists(done)) {
        release.exportAndCompile();
        Files.createFile(done);
      }
    }
    return release;
  }

  private static boolean isInHistory() throws InterruptedException {
    try {
      var lookUp = new ProcessBuilder("git", "cat-file", "-e", COMMIT).directory(ROOT.toFile());
      return lookUp.start().waitFor() == 0;
    } catch (IOException noGit) {
      return false;
    }
  }

  private void exportAndCompile() throws IOException, InterruptedException {
    String archive = CHECKOUT.resolve("sources.tar").toString();
    run(ROOT, "git", "archive", "--output=" + archive, COMMIT);
    run(CHECKOUT, "tar", "-xf", archive);
    // Its build put the browser client among the server's resources.
    Path web = Files.createDirectories(CLASSES.resolve("io/sgs/engine/web/client"));
    run(CHECKOUT, "cp", "-R", "sgs-client/src/main/js/.", web.toString());
    var sources = new ArrayList<Path>();
    for (String folder : SOURCES) {
      if (Files.exists(CHECKOUT.resolve(folder + "/resources"))) {
        run(CHECKOUT, "cp", "-R", folder + "/resources/.", CLASSES.toString());
      }
      try (Stream<Path> files = Files.walk(CHECKOUT.resolve(folder))) {
        files
            .filter(file -> file.toString().matches(".*/src/main/java/.*\\.java"))
            .forEach(sources::add);
      }
    }
    compile(sources, CLASSES);
  }

  private static void run(Path folder, String... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
  }

  /** A file of that release's repository. */
  public Path file(String path) {
    return CHECKOUT.resolve(path);
  }

  /** The folder of that release's classes and resources. */
  public Path classes() {
    return CLASSES;
  }

  /** That release and the libraries, without any module of this build. */
  public String classPath() {
    Stream<String> libraries =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(
                entry -> entry.endsWith(".jar") && !new File(entry).getName().startsWith("sgs-"));
    return Stream.concat(Stream.of(CLASSES.toString()), libraries)
        .collect(joining(File.pathSeparator));
  }

  /** Compiles against that release. */
  public void compile(List<Path> sources, Path classes) {
    var arguments = new ArrayList<>(List.of("-proc:none", "-nowarn", "-encoding", "UTF-8"));
    arguments.addAll(List.of("--release", "17", "-d", classes.toString(), "-cp", classPath()));
    sources.forEach(source -> arguments.add(source.toString()));
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, arguments.toArray(String[]::new));
    assertEquals(0, status, "the compiler's status");
  }
}
