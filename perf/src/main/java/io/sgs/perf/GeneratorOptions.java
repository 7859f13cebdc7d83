package io.sgs.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.sgs.perf.drone.Drone;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.Bots;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a process that runs clients, be it the harness or a drone. */
final class GeneratorOptions {
  static final String TOKEN_VARIABLE = "SGS_DRONE_TOKEN";
  private static final int MAX_TOKEN_FILE_BYTES = 4096;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads in each generator (half the cores).")
  int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

  @Option(
      names = "--source",
      split = ",",
      paramLabel = "ADDRESS",
      description = "Local addresses to connect from. Loopback needs none.")
  List<InetAddress> sources = new ArrayList<>();

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      description = "The jars and class folders of the bot.")
  String classPath = "";

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Holds the drones' token (default: the variable " + TOKEN_VARIABLE + ").")
  @Nullable Path tokenFile;

  int threads() {
    UsageException.unless(threads >= 1 && threads <= 1024, "--threads must be from 1 to 1024.");
    return threads;
  }

  List<Path> botClassPath() {
    return Splitter.on(File.pathSeparatorChar)
        .omitEmptyStrings()
        .splitToStream(classPath)
        .map(Path::of)
        .toList();
  }

  ClassLoader bots() {
    try {
      return Bots.loader(botClassPath());
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** Never an argument, which other users of the machine could read. */
  String token() {
    String token =
        Objects.requireNonNullElse(
                tokenFile == null ? System.getenv(TOKEN_VARIABLE) : read(tokenFile), "")
            .strip();
    UsageException.unless(
        token.length() >= Drone.MIN_TOKEN_LENGTH,
        "Drones need a token of at least %d characters. Put it in %s, or in a file named by --token-file."
            .formatted(Drone.MIN_TOKEN_LENGTH, TOKEN_VARIABLE));
    return token;
  }

  private static String read(Path file) {
    try (var in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_TOKEN_FILE_BYTES + 1);
      UsageException.unless(
          bytes.length <= MAX_TOKEN_FILE_BYTES, "The token file " + file + " is over 4 KiB.");
      boolean utf16 = bytes.length > 1 && (bytes[0] ^ bytes[1]) == 1 && (bytes[0] | 1) == -1;
      return new String(bytes, utf16 ? StandardCharsets.UTF_16 : UTF_8).replace("\uFEFF", "");
    } catch (IOException e) {
      throw new UsageException("Cannot read the token file " + file + ".");
    }
  }
}
