package io.sgs.perf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sgs.perf.FaultyServer.Fault;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real run's report in real Chromium. The reader's side is in src/test/js/report.js. */
class ReportPageTest {
  @Test
  void aPlotShowsEachRunsValueUnderThePointerWithNoScriptOrRequest(@TempDir Path folder)
      throws Exception {
    require(Files.isDirectory(Path.of("../node_modules/playwright-core")), "Run npm ci.");
    var node =
        new ProcessBuilder(
            find("node"),
            "src/test/js/report.js",
            find("chromium"),
            folder.resolve("report.html").toUri().toString());
    try (var server = new FaultyServer("echo", Fault.NONE, folder)) {
      String line = "echo --duration 3200ms --warmup 0 --rate 20 --vary clients=2,3";
      Harness.load(line + server.target(), "--out", folder).exitsWith(Main.PASSED);
    }

    Process page = node.redirectErrorStream(true).start();
    try {
      String output = new String(page.getInputStream().readAllBytes(), UTF_8);
      assertThat(page.waitFor()).as(output).isZero();
    } finally {
      page.descendants().forEach(ProcessHandle::destroyForcibly);
      page.destroyForcibly();
    }
  }

  private static String find(String program) {
    var found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst();
    require(found.isPresent(), "Install " + program + " to run this test.");
    return found.orElseThrow().toString();
  }

  /** Skips the test if something is missing, except in CI, where it fails. */
  private static void require(boolean present, String advice) {
    assertThat(present || !"true".equals(System.getenv("CI"))).as(advice).isTrue();
    assumeTrue(present, advice);
  }
}
