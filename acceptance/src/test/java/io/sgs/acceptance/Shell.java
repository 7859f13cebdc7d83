package io.sgs.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs commands as a user types them. */
public final class Shell {
  public record Result(int status, String output) {}

  private Shell() {}

  /** Skips the test if a program is missing, except in CI. */
  public static void require(String... programs) throws IOException, InterruptedException {
    for (String program : programs) {
      if (attempt(Path.of("."), "command -v " + program).status() != 0) {
        assertThat(System.getenv("CI")).as("CI, with %s missing", program).isNotEqualTo("true");
        assumeTrue(false, program + " is not installed");
      }
    }
  }

  /** Returns what a command printed, which must succeed. */
  public static String run(Path folder, String command) throws IOException, InterruptedException {
    return run(folder, command, Map.of());
  }

  public static String run(Path folder, String command, Map<String, String> environment)
      throws IOException, InterruptedException {
    Result result = attempt(folder, command, environment);
    assertThat(result.status()).as("the status of %s:%n%s", command, result.output()).isZero();
    return result.output();
  }

  public static Result attempt(Path folder, String command)
      throws IOException, InterruptedException {
    return attempt(folder, command, Map.of());
  }

  private static Result attempt(Path folder, String command, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path output = Files.createTempFile("shell", ".txt");
    Process process = builder(folder, command, environment).redirectOutput(output.toFile()).start();
    try {
      process.getOutputStream().close(); // A command that asks a question must not wait for us.
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("%s ended", command).isTrue();
      return new Result(process.exitValue(), new String(Files.readAllBytes(output), UTF_8));
    } finally {
      end(process);
      Files.delete(output);
    }
  }

  public static Process start(Path folder, String command) throws IOException {
    return start(folder, command, Map.of());
  }

  public static Process start(Path folder, String command, Map<String, String> environment)
      throws IOException {
    return builder(folder, "exec " + command, environment).start();
  }

  /** Reads what a process prints, up to the first line that has the pattern in it. */
  public static MatchResult await(Process process, String pattern) throws IOException {
    var log = new StringBuilder();
    BufferedReader output = process.inputReader(UTF_8);
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      Matcher found = Pattern.compile(pattern).matcher(line);
      if (found.find()) {
        return found;
      }
      log.append(line).append('\n');
    }
    throw new AssertionError("The process stopped:\n" + log);
  }

  public static void end(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private static ProcessBuilder builder(
      Path folder, String command, Map<String, String> environment) {
    var builder = new ProcessBuilder("bash", "-ec", command);
    builder.environment().putAll(environment);
    builder.environment().put("SGS", Path.of("../bin/sgs").toAbsolutePath().toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    // Short runs start sooner without the optimizing compiler.
    builder.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
    return builder.directory(folder.toFile()).redirectErrorStream(true);
  }
}
