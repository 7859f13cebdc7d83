package io.sgs.perf.postgres;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** PostgreSQL's programs on this machine. They refuse root, so root runs them as another user. */
public record PostgresPrograms(Path bin) {
  private static final Path DEBIAN = Path.of("/usr/lib/postgresql");
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
  private static final String UNPRIVILEGED = "nobody";

  /** Finds Debian's newest version of PostgreSQL, or else the one on the PATH. */
  public static Optional<PostgresPrograms> find() {
    return Stream.concat(debianVersions().stream(), searchPath())
        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
        .filter(bin -> Files.isExecutable(bin.resolve("postgres")))
        .findFirst()
        .map(PostgresPrograms::new);
  }

  static boolean isOnPath(String program) {
    return searchPath().anyMatch(bin -> Files.isExecutable(bin.resolve(program)));
  }

  /** Makes the programs' user the owner of a file. */
  public static void handOver(Path file) throws IOException {
    if (ROOT) {
      var users = file.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(file, users.lookupPrincipalByName(UNPRIVILEGED));
    }
  }

  /** Returns a command whose process is the program itself, so that it can be signalled. */
  public List<String> command(String program, List<String> arguments) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(
          List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=65534", "--clear-groups"));
    }
    command.add(bin.resolve(program).toString());
    command.addAll(arguments);
    return command;
  }

  private static Stream<Path> searchPath() {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder).toAbsolutePath());
  }

  private static List<Path> debianVersions() {
    if (!Files.isDirectory(DEBIAN)) {
      return List.of();
    }
    try (Stream<Path> versions = Files.list(DEBIAN)) {
      return versions
          .map(version -> version.getFileName().toString())
          .filter(version -> version.matches("\\d{1,4}"))
          .sorted(Comparator.<String>comparingInt(Integer::parseInt).reversed())
          .map(version -> DEBIAN.resolve(version).resolve("bin"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
