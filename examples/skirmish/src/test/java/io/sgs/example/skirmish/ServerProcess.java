package io.sgs.example.skirmish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.server.SgsServer;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** The shipped server in a JVM of its own. Each start has the world and the ports of the first. */
final class ServerProcess implements AutoCloseable {
  private static final String READY = "ports ";

  /** What every process has printed. */
  final List<String> output = new CopyOnWriteArrayList<>();

  private final Properties settings = new Properties();
  private final Path folder;
  private Process process;

  ServerProcess(Path folder, Map<String, String> changes) throws Exception {
    this.folder = folder;
    try (Reader shipped = Files.newBufferedReader(Path.of("../../conf/skirmish.properties"))) {
      settings.load(shipped);
    }
    settings.remove("sgs.app.classpath");
    settings.replaceAll((key, value) -> key.toString().endsWith(".port") ? "0" : value);
    settings.setProperty("sgs.web.static", Path.of("web").toAbsolutePath().toString());
    settings.setProperty("sgs.app.root", folder.resolve("data").toString());
    settings.putAll(changes);
    start();
  }

  String setting(String key) {
    return settings.getProperty(key);
  }

  void start() throws Exception {
    Path file = folder.resolve("server.properties");
    try (var out = Files.newBufferedWriter(file)) {
      settings.store(out, null);
    }
    // A killed JVM leaves its native libraries behind, which a hundred kills would make gigabytes.
    Path temporary = Files.createDirectories(folder.resolve("temporary"));
    try (var leftovers = Files.list(temporary)) {
      leftovers.forEach(leftover -> leftover.toFile().delete());
    }
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                ServerProcess.class.getName(),
                file.toString())
            .redirectErrorStream(true)
            .start();
    var ready = new CompletableFuture<String>();
    Process started = process;
    new Thread(() -> read(started, ready), "server-output").start();
    String[] words = ready.get(2, TimeUnit.MINUTES).split(" ", -1);
    settings.setProperty("sgs.net.port", words[1]);
    settings.setProperty("sgs.web.port", words[2]);
  }

  private void read(Process from, CompletableFuture<String> ready) {
    try (var lines = from.inputReader(UTF_8)) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (line.startsWith(READY)) {
          ready.complete(line);
        } else if (!line.contains(" DEBUG ")) {
          output.add(line);
        }
      }
    } catch (IOException killed) {
      // Killing a process closes this end of its output too.
    }
    ready.completeExceptionally(new IOException("The server did not start: " + output));
  }

  /** Stops the server cleanly. */
  void stop() throws IOException, InterruptedException {
    process.getOutputStream().close();
    process.waitFor();
  }

  /** Ends the process as {@code kill -9} does. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }

  public static void main(String[] args) throws IOException {
    try (SgsServer server = SgsServer.start(Path.of(args[0]))) {
      System.out.println(READY + server.port() + " " + server.webPort());
      System.in.readAllBytes(); // It also ends with the test's JVM.
    }
  }
}
