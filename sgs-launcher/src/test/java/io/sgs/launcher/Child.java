package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A process started by a test. Its standard error goes to a file, so that it never blocks. */
final class Child implements AutoCloseable {
  private static final String END = "\0";

  private final Process process;
  private final Path errorFile;
  private final BlockingQueue<String> unread = new LinkedBlockingQueue<>();
  private final List<String> read = new ArrayList<>();
  private volatile CompletableFuture<Void> reading = CompletableFuture.completedFuture(null);

  Child(ProcessBuilder command, Path folder) throws IOException {
    errorFile = Files.createTempFile(folder, "stderr", ".txt");
    // The JVM announces these on standard error.
    command
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    process = command.directory(folder.toFile()).redirectError(errorFile.toFile()).start();
    new Thread(
            () -> {
              try {
                process.inputReader(UTF_8).lines().forEach(this::take);
              } finally {
                unread.add(END);
              }
            })
        .start();
  }

  private void take(String line) {
    reading.join();
    unread.add(line);
  }

  /** Leaves standard output unread until the result is completed, so that its pipe fills. */
  CompletableFuture<Void> stopReading() {
    reading = new CompletableFuture<>();
    return reading;
  }

  /** Starts {@code sgs run}, from the classes under test. */
  static Child server(Path folder, String... arguments) throws IOException {
    return sgs(folder, "run", arguments);
  }

  static Child sgs(Path folder, String verb, String... arguments) throws IOException {
    return sgs(List.of(), folder, verb, arguments);
  }

  /** The {@code wrapper} is a command that runs the words after it. */
  static Child sgs(List<String> wrapper, Path folder, String verb, String... arguments)
      throws IOException {
    ProcessBuilder command = launcher(System.getProperty("java.class.path"));
    command.command().add(verb);
    command.command().addAll(List.of(arguments));
    command.command().addAll(0, wrapper);
    return new Child(command, folder);
  }

  /** The command that starts the launcher on a class path, with no arguments yet. */
  static ProcessBuilder launcher(String classPath) {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xmx128m",
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        classPath,
        Main.class.getName());
  }

  long pid() {
    return process.pid();
  }

  /** Waits for the next line of output that holds the text. */
  String awaitLine(String text) throws InterruptedException, IOException {
    while (true) {
      String line = unread.poll(60, TimeUnit.SECONDS);
      assertThat(line).as("a line with '%s' after %s %s", text, read, errors()).isNotIn(null, END);
      read.add(line);
      if (line.contains(text)) {
        return line;
      }
    }
  }

  void type(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Sends SIGTERM. Process.destroy would close the streams too. */
  void terminate() {
    process.toHandle().destroy();
  }

  int exitStatus() throws InterruptedException {
    assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("the process exited").isTrue();
    return process.exitValue();
  }

  /** All of standard output, once it has ended. */
  List<String> output() throws InterruptedException {
    for (String line = unread.take(); !line.equals(END); line = unread.take()) {
      read.add(line);
    }
    unread.add(END);
    return read;
  }

  List<String> errors() throws IOException {
    return Files.readAllLines(errorFile);
  }

  @Override
  public void close() {
    reading.complete(null);
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
