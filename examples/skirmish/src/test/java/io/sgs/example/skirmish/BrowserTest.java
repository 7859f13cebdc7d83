package io.sgs.example.skirmish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.webtransport.SelfSigned;
import io.sgs.testsupport.CSharp;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/**
 * The real server and page, and a C# player if dotnet is installed. The page's side of the story is
 * in src/test/js, and the C# player's is SkirmishChecks in clients/csharp/Tests.
 */
@Tag("slow")
class BrowserTest {
  private static final int SOMETHING_IS_MISSING = 77;
  private static final String TOKEN = "the-test-back-office";

  @TempDir Path folder;
  private @Nullable Process csharp;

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
    // This builds the C# program, which must not happen while the match's clock runs.
    ProcessBuilder player = CSharp.has("dotnet") ? CSharp.tests("dotnet", "SkirmishChecks") : null;
    play("restarts.js", settings, player);
  }

  @Test
  void aMatchIsPlayedOverWebTransportAndGoesOnWithUdpBlocked() throws Exception {
    Path certificate = folder.resolve("certificate.pem");
    SelfSigned.write(SelfSigned.make(Instant.now(), InetAddress.getLoopbackAddress()), certificate);
    var settings =
        Map.of(
            "sgs.task.timeout", "1 min",
            "sgs.rooms.load.max", "1000",
            "sgs.webtransport.port", "0",
            "sgs.tls.certificate", certificate.toString(),
            "queueSeconds", "1");
    play("webtransport.js", settings, null);
  }

  private void play(String script, Map<String, String> settings, @Nullable ProcessBuilder player)
      throws Exception {
    try (var server = new ServerProcess(folder, settings)) {
      Process page =
          startPage(script, "http://127.0.0.1:" + server.setting("sgs.web.port"), player != null);
      try {
        for (String order; (order = page.inputReader(UTF_8).readLine()) != null; ) {
          switch (order) {
            case "kill" -> server.kill();
            case "stop" -> server.stop();
            case "restart" -> {
              server.stop();
              server.start();
              answer(page);
            }
            case "enter C#" -> startCSharp(requireNonNull(player), server);
            case "await C#" -> {
              int status = requireNonNull(csharp).waitFor();
              assertThat(status).as(Files.readString(folder.resolve("csharp.log"))).isZero();
              answer(page);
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
        if (csharp != null) {
          csharp.destroyForcibly();
        }
      }
    }
  }

  private static void answer(Process page) throws IOException {
    page.getOutputStream().write('\n');
    page.getOutputStream().flush();
  }

  private void startCSharp(ProcessBuilder player, ServerProcess server) throws IOException {
    player.environment().put("ADDRESS", "tcp://127.0.0.1:" + server.setting("sgs.net.port"));
    player.environment().put("FOLDER", folder.toString());
    csharp = player.redirectOutput(folder.resolve("csharp.log").toFile()).start();
  }

  private Process startPage(String script, String url, boolean withCSharp) {
    try {
      return new ProcessBuilder(
              "node", "src/test/js/" + script, url, TOKEN, withCSharp ? "with-csharp" : "")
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
