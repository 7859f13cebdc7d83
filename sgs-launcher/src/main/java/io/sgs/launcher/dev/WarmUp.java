package io.sgs.launcher.dev;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the project a few times for nothing, in the background. The compiler is Java code too,
 * and its first runs take twice as long as the later ones.
 */
final class WarmUp {
  private static final int PASSES = 5;

  /** A project that takes this long has warmed the compiler by itself. */
  private static final long LIMIT_NANOS = Duration.ofSeconds(5).toNanos();

  private final Project project;
  private final List<Path> libraries;
  private final @Nullable String release;
  private final List<Path> sources;
  private volatile boolean cancelled;

  WarmUp(Project project, List<Path> libraries, @Nullable String release, List<Path> sources) {
    this.project = project;
    this.libraries = libraries;
    this.release = release;
    this.sources = sources;
  }

  void start() {
    var thread = new Thread(this::run, "sgs-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  /** Starts no further pass. */
  void cancel() {
    cancelled = true;
  }

  private void run() {
    long startNanos = System.nanoTime();
    try (var javac = new Javac(project, libraries, release)) {
      for (int pass = 0;
          pass < PASSES && !cancelled && System.nanoTime() - startNanos < LIMIT_NANOS;
          pass++) {
        javac.compile(sources, Files.createDirectories(project.output().resolve("warm-up")));
      }
    } catch (IOException harmless) {
      // The next real build is slower, or reports the same fault.
    }
  }
}
