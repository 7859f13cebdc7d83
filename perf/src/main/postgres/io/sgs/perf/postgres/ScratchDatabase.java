package io.sgs.perf.postgres;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A real PostgreSQL in a temporary folder, on a loopback port, for tests and the load harness.
 *
 * <p>A small shell process, the janitor, reads a pipe from this JVM. The pipe closes in {@link
 * #close} or when the JVM dies, however it dies; the janitor then ends the server and removes the
 * folder.
 */
public final class ScratchDatabase implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String USER = "sgs";
  private static final long MILLIS_PER_CLOCK_TICK = 10;
  private static final String JANITOR =
      """
      trap '' HUP INT TERM
      read -r _
      pid=$(head -n 1 "$1/data/postmaster.pid") && kill -QUIT "$pid" && kill -CONT "$pid" &&
        for _ in $(seq 200); do [ -f "$1/data/postmaster.pid" ] || break; sleep 0.05; done
      rm -rf "$1" || { sleep 2; rm -rf "$1"; }
      """;

  private final PostgresPrograms programs;
  private final List<String> settings;
  private final Path folder;
  private final int port;
  private final String password = UUID.randomUUID().toString();
  private final Process janitor;

  // Guarded by this.
  private @Nullable Process server;
  private Duration cpuOfEarlierRuns = Duration.ZERO;
  private int worlds;

  private ScratchDatabase(PostgresPrograms programs, Path parent, List<String> settings)
      throws IOException {
    this.programs = programs;
    this.settings = settings;
    try (ServerSocket probe =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      port = probe.getLocalPort();
    }
    folder = Files.createTempDirectory(parent, "sgs-postgres-").toAbsolutePath();
    List<String> command = new ArrayList<>(List.of("sh", "-c", JANITOR, "sh", folder.toString()));
    if (PostgresPrograms.isOnPath("setsid")) {
      // So that it outlives a kill of the JVM's whole process group.
      command.add(0, "setsid");
    }
    janitor =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.DISCARD)
            .start();
  }

  public static boolean isInstalled() {
    return PostgresPrograms.find().isPresent();
  }

  /**
   * Creates a database, and returns once it accepts connections.
   *
   * @param serverSettings departures from PostgreSQL's defaults, such as {@code fsync=off}
   */
  public static ScratchDatabase start(String... serverSettings) {
    return startIn(Path.of(System.getProperty("java.io.tmpdir")), List.of(serverSettings));
  }

  /** As {@link #start}, with its folder inside {@code parent}. */
  public static ScratchDatabase startIn(Path parent, List<String> serverSettings) {
    PostgresPrograms programs =
        PostgresPrograms.find()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "PostgreSQL is not installed. Install it (apt-get install postgresql), or"
                            + " put the folder with initdb and postgres on the PATH."));
    try {
      ScratchDatabase database = new ScratchDatabase(programs, parent, List.copyOf(serverSettings));
      try {
        database.create();
        database.startAgain();
      } catch (IOException | RuntimeException e) {
        database.close();
        throw e;
      }
      return database;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The JDBC URL, with a superuser's name and password. More parameters follow an {@code &}. */
  public String url() {
    return "jdbc:postgresql://127.0.0.1:%d/postgres?user=%s&password=%s"
        .formatted(port, USER, password);
  }

  /** The URL of a new, empty schema. */
  public synchronized String newWorld() {
    String schema = "world_" + ++worlds;
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA " + schema);
    } catch (SQLException e) {
      throw new IllegalStateException("The scratch database made no schema: " + e.getMessage(), e);
    }
    return url() + "&currentSchema=" + schema;
  }

  /** Holds the data directory, {@code data}, and the server's log, {@code postgres.log}. */
  public Path folder() {
    return folder;
  }

  public int port() {
    return port;
  }

  /** Shuts down in good order, cutting the connections. */
  public void stop() {
    end("INT");
  }

  /** Ends every process at once, with nothing flushed, so that the next start has to recover. */
  public void crash() {
    end("QUIT");
  }

  /** Starts on the same port and data, unless running, and returns once connections succeed. */
  public synchronized void startAgain() {
    if (server != null && server.isAlive()) {
      return;
    }
    List<String> arguments = new ArrayList<>(List.of("-D", "data", "-p", String.valueOf(port)));
    arguments.addAll(List.of("-h", "127.0.0.1", "-c", "unix_socket_directories="));
    settings.forEach(setting -> arguments.addAll(List.of("-c", setting)));
    Process started = launch("postgres", arguments);
    server = started;
    long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
    while (!acceptsConnections()) {
      if (!started.isAlive() || System.nanoTime() - deadlineNanos > 0) {
        throw failure("PostgreSQL did not start");
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
  }

  /** The CPU that the server's processes have used. Those that have ended count on Linux only. */
  public synchronized Duration cpuTime() {
    if (server == null) {
      return cpuOfEarlierRuns;
    }
    return server
        .descendants()
        .map(ScratchDatabase::cpuOf)
        .reduce(cpuOf(server.toHandle()), Duration::plus)
        .plus(cpuOfEndedChildren(server))
        .plus(cpuOfEarlierRuns);
  }

  @Override
  public synchronized void close() {
    try {
      crash();
    } finally {
      try {
        janitor.getOutputStream().close();
      } catch (IOException e) {
        janitor.destroy();
      }
      await(janitor);
    }
  }

  private void create() throws IOException {
    PostgresPrograms.handOver(Files.writeString(folder.resolve("password"), password));
    PostgresPrograms.handOver(folder);
    List<String> arguments =
        List.of(
            "--pgdata=data",
            "--username=" + USER,
            "--pwfile=password",
            "--auth=md5",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync");
    if (await(launch("initdb", arguments)) != 0) {
      throw failure("initdb failed");
    }
  }

  private synchronized void end(String signal) {
    Process running = server;
    if (running == null) {
      return;
    }
    cpuOfEarlierRuns = cpuTime();
    server = null;
    if (running.isAlive()) {
      await(spawn(List.of("sh", "-c", "kill -" + signal + " " + running.pid())));
      await(running);
    }
  }

  private boolean acceptsConnections() {
    try {
      // The status line of this file is what pg_ctl waits for too.
      List<String> lines = Files.readAllLines(folder.resolve("data/postmaster.pid"));
      return lines.size() >= 8 && lines.get(7).startsWith("ready");
    } catch (IOException notYetWritten) {
      return false;
    }
  }

  private Process launch(String program, List<String> arguments) {
    return spawn(programs.command(program, arguments));
  }

  private Process spawn(List<String> command) {
    try {
      return new ProcessBuilder(command)
          .directory(folder.toFile())
          .redirectErrorStream(true)
          .redirectOutput(Redirect.appendTo(log().toFile()))
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path log() {
    return folder.resolve("postgres.log");
  }

  private IllegalStateException failure(String what) {
    try {
      String log = new String(Files.readAllBytes(log()), StandardCharsets.UTF_8);
      return new IllegalStateException(
          what + ". Its log ends:\n" + log.substring(Math.max(0, log.length() - 2000)));
    } catch (IOException e) {
      return new IllegalStateException(what + ", and left no log.", e);
    }
  }

  private static int await(Process process) {
    return process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join().exitValue();
  }

  private static Duration cpuOf(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  private static Duration cpuOfEndedChildren(Process parent) {
    try {
      String stat = Files.readString(Path.of("/proc/" + parent.pid() + "/stat"));
      String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      long ticks = Long.parseLong(afterName[13]) + Long.parseLong(afterName[14]);
      return Duration.ofMillis(ticks * MILLIS_PER_CLOCK_TICK);
    } catch (IOException notLinux) {
      return Duration.ZERO;
    }
  }
}
