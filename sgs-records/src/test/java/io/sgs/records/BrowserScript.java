package io.sgs.records;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.server.SgsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Runs a file of the browser client's tests against a server. */
final class BrowserScript {
  private BrowserScript() {}

  static void run(String name, SgsServer server, Path folder) throws Exception {
    Path output = folder.resolve("output");
    var node = new ProcessBuilder("node", "--test", "../sgs-client/src/test/js/" + name);
    node.environment().put("SGS_URL", "http://127.0.0.1:" + server.webPort());
    Process process;
    try {
      process = node.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    } catch (IOException missing) {
      assertThat(System.getenv("CI")).as("CI, with node missing").isNotEqualTo("true");
      process = Assumptions.abort("node is not installed");
    }
    try {
      boolean passed = process.waitFor(80, SECONDS) && process.exitValue() == 0;
      assertThat(passed).as(Files.readString(output)).isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
