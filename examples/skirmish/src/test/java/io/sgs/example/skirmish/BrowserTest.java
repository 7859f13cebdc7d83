package io.sgs.example.skirmish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/** The real server and page. The page's side of the story is in src/test/js. */
@Tag("slow")
class BrowserTest {
  private static final int SOMETHING_IS_MISSING = 77;
  private static final String TOKEN = "the-test-back-office";

  @TempDir Path folder;

  @Test
  void aGuestPlaysWithAFriendThroughAKillAndHasARankAfterARestart() throws Exception {
    var settings =
        Map.of(
            "sgs.task.timeout",
            "1 min",
            "sgs.rooms.load.max",
            "1000",
            "sgs.web.token",
            TOKEN,
            "queueSeconds",
            "2");
    try (var server = new ServerProcess(folder, settings)) {
      Process page = startPage("http://127.0.0.1:" + server.setting("sgs.web.port"));
      try {
        for (String order; (order = page.inputReader(UTF_8).readLine()) != null; ) {
          switch (order) {
            case "kill" -> server.kill();
            case "stop" -> server.stop();
            case "restart" -> {
              server.stop();
              server.start();
              page.getOutputStream().write('\n');
              page.getOutputStream().flush();
            }
            default -> server.start();
          }
        }
        int status = page.waitFor();
        String output = Files.readString(folder.resolve("page.log"));
        if (status == SOMETHING_IS_MISSING) {
          throw missing(output);
        }
        assertThat(status).as(output).isZero();
      } finally {
        page.descendants().forEach(ProcessHandle::destroyForcibly);
        page.destroyForcibly();
      }
    }
  }

  private Process startPage(String url) {
    try {
      return new ProcessBuilder("node", "src/test/js/restarts.js", url, TOKEN)
          .redirectError(folder.resolve("page.log").toFile())
          .start();
    } catch (IOException noNode) {
      throw missing("Install Node.js to run this test. " + noNode.getMessage());
    }
  }

  /** Skips the test, except in CI. */
  private static RuntimeException missing(String advice) {
    return "true".equals(System.getenv("CI"))
        ? new IllegalStateException(advice)
        : new TestAbortedException(advice);
  }
}
