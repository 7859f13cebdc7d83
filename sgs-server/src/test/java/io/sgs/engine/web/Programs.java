package io.sgs.engine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs the programs that tests need beside Java. */
public final class Programs {
  private Programs() {}

  /** Skips the test if something is missing, except in CI, where it fails. */
  public static void require(boolean present, String advice) {
    assertThat(present || !"true".equals(System.getenv("CI"))).as(advice).isTrue();
    assumeTrue(present, advice);
  }

  public static String find(String name) {
    Optional<Path> found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    require(found.isPresent(), "Install " + name + " to run this test.");
    return found.orElseThrow().toString();
  }

  public static void requireChromium() {
    require(
        Files.isDirectory(Path.of("../node_modules/playwright-core")),
        "Run npm ci to run this test.");
    find("chromium");
  }

  /** Returns all that it printed, and fails unless it succeeds. */
  public static String run(ProcessBuilder command) throws IOException, InterruptedException {
    Path output = Files.createTempFile("sgs-test", ".log");
    Process process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      boolean ended = process.waitFor(150, TimeUnit.SECONDS);
      String text = Files.readString(output);
      assertThat(ended && process.exitValue() == 0)
          .withFailMessage("%s failed:%n%s", command.command(), text)
          .isTrue();
      return text;
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      Files.delete(output);
    }
  }

  /** Runs one file of the browser client's tests in Node.js. */
  public static void runClientTests(String file, Map<String, String> environment) throws Exception {
    // Node.js 20 has WebSocket only behind this flag, which later versions still accept.
    var node =
        new ProcessBuilder(
            find("node"),
            "--experimental-websocket",
            "--test",
            "--test-reporter=spec",
            "src/test/js/" + file);
    node.environment().putAll(environment);
    assertThat(run(node.directory(new File("../sgs-client"))))
        .containsPattern("pass [1-9]")
        .contains("fail 0");
  }
}
