package io.sgs.perf.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.bootstrap.JvmOptions;
import io.sgs.perf.process.LoadFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JVM options of a server under load, which are those that {@code sgs run} would give it. */
public final class ServerJvm {
  private ServerJvm() {}

  /** Returns those of the release's or this build's conf/jvm.options, the heap, and the user's. */
  public static List<String> options(
      @Nullable Release release, @Nullable String heap, List<String> user) {
    List<String> chosen = new ArrayList<>();
    if (heap != null) {
      chosen.add("-Xmx" + heap);
    }
    chosen.addAll(user);
    String home = release != null ? release.home().toString() : System.getProperty("sgs.home");
    try {
      return home == null ? chosen : JvmOptions.forServer(Path.of(home).toAbsolutePath(), chosen);
    } catch (IOException e) {
      throw new LoadFailure("Cannot read conf/jvm.options: " + e.getMessage(), e);
    }
  }

  /** Returns the options for a report, with each argument file's lines in place of its name. */
  public static List<String> describe(List<String> options) {
    return options.stream()
        .flatMap(
            option -> option.startsWith("@") ? linesOf(option.substring(1)) : Stream.of(option))
        .toList();
  }

  private static Stream<String> linesOf(String file) {
    try {
      return new String(Files.readAllBytes(Path.of(file)), UTF_8)
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith("#"));
    } catch (IOException e) {
      return Stream.of("@" + file);
    }
  }
}
