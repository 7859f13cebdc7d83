package io.sgs.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;

/** Runs the user's {@code mvn} in a checkout, on the JDK that runs this program. */
record Maven(Path home) {
  private static final Pattern VERSION = Pattern.compile("Apache Maven ((\\d+)\\.(\\d+)\\.(\\d+))");
  private static final int[] OLDEST_VERSION = {3, 6, 3};
  private static final String INSTALL = "Install Maven 3.6.3 or later.";
  private static final int SHOWN_LINES = 12;
  private static final int STOP_SECONDS = 10;

  void checkTools() throws IOException {
    if (ToolProvider.findFirst("javac").isEmpty()) {
      throw new LaunchException(FromSource.NO_COMPILER);
    }
    Process maven;
    try {
      maven = command("--version").start();
    } catch (IOException e) {
      throw new LaunchException("mvn is not on the PATH. " + INSTALL);
    }
    Matcher version = VERSION.matcher(new String(maven.getInputStream().readAllBytes(), UTF_8));
    if (!version.find()) {
      throw new LaunchException("mvn does not run. See what 'mvn --version' says.");
    }
    int[] numbers =
        IntStream.of(2, 3, 4).map(group -> Integer.parseInt(version.group(group))).toArray();
    if (Arrays.compare(numbers, OLDEST_VERSION) < 0) {
      throw new LaunchException("mvn is Maven %s. %s".formatted(version.group(1), INSTALL));
    }
  }

  void build(Collection<String> modules) throws IOException, InterruptedException {
    // Only a person at a terminal is told, since scripts read what the command prints.
    if (Boolean.getBoolean("sgs.terminal")) {
      System.err.println("Building SGS...");
    }
    Path log = home.resolve("target/sgs-build.log");
    Process maven =
        command(
                "--quiet",
                "-Dquick",
                "-Plaunch",
                "--projects",
                String.join(",", modules),
                "--also-make",
                "package")
            .redirectOutput(log.toFile())
            .start();
    maven.getOutputStream().close();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(maven)));
    if (maven.waitFor() != 0) {
      List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
      List<String> errors =
          lines.stream().filter(line -> line.contains("ERROR")).limit(SHOWN_LINES).toList();
      (errors.isEmpty()
              ? lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size())
              : errors)
          .forEach(System.err::println);
      throw new LaunchException("The build failed. Maven's whole output is in %s.".formatted(log));
    }
  }

  /** The build lock ends with this JVM, which therefore waits until Maven writes no more. */
  private static void stop(Process maven) {
    if (maven.isAlive()) {
      maven.descendants().forEach(ProcessHandle::destroy);
      maven.destroy();
      maven.onExit().completeOnTimeout(maven, STOP_SECONDS, SECONDS).join().destroyForcibly();
    }
  }

  private ProcessBuilder command(String... arguments) {
    var command = new ProcessBuilder(Handover.WINDOWS ? "mvn.cmd" : "mvn", "--batch-mode");
    command.command().addAll(List.of(arguments));
    command.environment().putAll(JvmOptions.fromEnvironment());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return command.directory(home.toFile()).redirectErrorStream(true);
  }
}
