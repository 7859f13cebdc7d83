package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.web.Programs;
import io.sgs.perf.postgres.PostgresPrograms;
import io.sgs.perf.postgres.ScratchDatabase;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A real PgBouncer before the shared database, which drops the settings that clients log in with.
 */
final class PgBouncer implements AutoCloseable {
  private static final Path DEBIAN = Path.of("/usr/sbin/pgbouncer");
  private static final String SETTINGS =
      """
      [databases]
      postgres = host=127.0.0.1 port=%d user=sgs password=%s
      [pgbouncer]
      listen_addr = 127.0.0.1
      listen_port = %d
      unix_socket_dir =
      auth_type = any
      ignore_startup_parameters = search_path, options, extra_float_digits
      %s
      """;

  private final ScratchDatabase database = TestDatabase.shared();
  private final int port = TestDatabase.freePort();
  private final Process process;

  /** Each of {@code settings} is a line of its own section. */
  PgBouncer(String... settings) throws IOException {
    Path program = Files.isExecutable(DEBIAN) ? DEBIAN : Path.of(Programs.find("pgbouncer"));
    String password = database.url().replaceFirst(".*password=", "");
    Path file = database.folder().resolve("pgbouncer-" + port + ".ini");
    Files.writeString(
        file, SETTINGS.formatted(database.port(), password, port, String.join("\n", settings)));
    PostgresPrograms.handOver(file);
    List<String> command =
        new PostgresPrograms(program.getParent()).command("pgbouncer", List.of(file.toString()));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    BufferedReader log = process.inputReader();
    var said = new StringBuilder();
    while (said.indexOf("process up") < 0) {
      String line = log.readLine();
      assertThat(line).as("PgBouncer's next line, after %s", said).isNotNull();
      said.append(line).append('\n');
    }
    var unused = CompletableFuture.runAsync(() -> discard(log), task -> new Thread(task).start());
  }

  private static void discard(BufferedReader log) {
    try {
      log.transferTo(Writer.nullWriter());
    } catch (IOException ended) {
      // The process has gone.
    }
  }

  String before(String url) {
    return url.replace(":" + database.port(), ":" + port);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
