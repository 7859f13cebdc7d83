package io.sgs.perf.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.reflect.ClassPath;
import io.sgs.perf.process.LoadFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/**
 * Another checkout or unpacked archive of SGS, whose server is a baseline.
 *
 * <p>That server runs on the release's own jars. Its {@link ServerMain} and the rest of this
 * package come from there too, because they use the engine's private classes. The games and the
 * in-process clients come from this build, so that both servers get the same load.
 *
 * <p>So three things must stay compatible with every release: the arguments and answers of {@link
 * ServerMain}, the shared members that a release's own classes call, and the public API that the
 * games use. The shared classes must never use the engine's private classes.
 */
public record Release(Path home) {
  /** FailoverGame reads the engine's private clock, so each release runs its own. */
  static final String SHARED_CLASSES =
      "io/sgs/perf/((game|script|snowman|generator|drone|wire)/(?!FailoverGame)"
          + "|scenario/(\\w*Scenario|Bystanders)\\b).*";

  public boolean exists() {
    return Files.isRegularFile(home.resolve("bin/sgs"))
        && (isArchive() || Files.isRegularFile(home.resolve("perf/pom.xml")));
  }

  private boolean isArchive() {
    return Files.isRegularFile(home.resolve("lib/tools/sgs-perf.jar"));
  }

  /** Runs the release's own launcher, which builds whatever has changed in a checkout. */
  public void build() {
    var command =
        new ProcessBuilder(home.resolve("bin/sgs").toAbsolutePath().toString(), "help", "load")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    // These options are the harness's, and may name a debugger's port or a profiler's file.
    command.environment().remove("JAVA_OPTS");
    try {
      Process launcher = command.start();
      String errors = new String(launcher.getErrorStream().readAllBytes(), UTF_8).strip();
      if (launcher.onExit().join().exitValue() != 0) {
        throw new IOException(errors);
      }
    } catch (IOException e) {
      throw new LoadFailure(
          "The SGS in %s does not run. Get '%s' to work first. It failed with: %s"
              .formatted(home, String.join(" ", command.command()), e.getMessage()),
          e);
    }
  }

  /** Returns its server's class path, whose first jar is written in {@code folder}. */
  synchronized String classPath(Path folder) {
    Path shared = folder.resolve("games-and-clients.jar");
    try {
      // Nodes start together, and the lock keeps one from finding the jar half written.
      if (!Files.exists(shared)) {
        writeSharedClasses(shared);
      }
      return shared + File.pathSeparator + ownJars();
    } catch (IOException e) {
      throw new LoadFailure("Cannot gather the jars of the SGS in " + home + ": " + e, e);
    }
  }

  private String ownJars() throws IOException {
    if (isArchive()) {
      return String.join(
          File.pathSeparator,
          home + "/lib/tools/*",
          home + "/examples/snowman/snowman.jar",
          home + "/examples/skirmish/skirmish.jar",
          home + "/lib/*");
    }
    Path built = home.resolve("perf/target/sgs");
    return built.resolve("sgs-perf.jar")
        + File.pathSeparator
        + Files.readString(built.resolve("dependencies"));
  }

  private static void writeSharedClasses(Path jar) throws IOException {
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (var resource : ClassPath.from(Release.class.getClassLoader()).getResources()) {
        if (resource.getResourceName().matches(SHARED_CLASSES)) {
          out.putNextEntry(new JarEntry(resource.getResourceName()));
          resource.asByteSource().copyTo(out);
        }
      }
    }
  }
}
