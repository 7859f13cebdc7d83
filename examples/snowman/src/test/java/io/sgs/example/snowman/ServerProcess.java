package io.sgs.example.snowman;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.server.SgsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** A server in a JVM of its own, which closing kills as {@code kill -9} does. */
record ServerProcess(Process process, int webPort) implements AutoCloseable {
  private static final String READY = "web port ";

  static ServerProcess start(Properties settings, Path folder) throws IOException {
    Path file = folder.resolve("server.properties");
    try (var out = Files.newBufferedWriter(file)) {
      settings.store(out, null);
    }
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                ServerProcess.class.getName(),
                file.toString())
            .redirectErrorStream(true)
            .start();
    var log = new StringBuilder();
    for (String line; (line = process.inputReader(UTF_8).readLine()) != null; ) {
      if (line.startsWith(READY)) {
        return new ServerProcess(process, Integer.parseInt(line.substring(READY.length())));
      }
      log.append(line).append('\n');
    }
    throw new IOException("The server did not start:\n" + log);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] args) throws IOException {
    try (SgsServer server = SgsServer.start(Path.of(args[0]))) {
      System.out.println(READY + server.webPort());
      System.in.readAllBytes(); // It ends with the test's JVM.
    }
  }
}
