package io.sgs.engine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sgs.server.SgsServer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the browser client's own tests, in sgs-client/src/test/js, against a real server. */
class BrowserClientTest {
  private static final File CLIENT = new File("../sgs-client");

  @TempDir Path folder;

  @Test
  void worksInNodeOverEveryTransport() throws Exception {
    runTests("client.test.js");
  }

  @Test
  void getsThroughProxiesThatBlockBufferAndLoseThings() throws Exception {
    runTests("proxies.test.js");
  }

  @Test
  void answersHeartbeats() throws Exception {
    runTests("heartbeats.test.js", "sgs.net.dead.peer.timeout=4500 ms");
  }

  @Test
  void worksInChromium() throws Exception {
    Programs.requireChromium();
    runTests("chromium.test.js");
  }

  @Test
  void prefersTheTransportThatWorkedAndMovesUpToABetterOne() throws Exception {
    Programs.requireChromium();
    runTests("transports.test.js");
  }

  @Test
  void packsWithAllItsModulesAndNothingElse() throws Exception {
    String listing =
        Programs.run(
            new ProcessBuilder(Programs.find("npm"), "pack", "--dry-run", "--offline")
                .directory(CLIENT));
    assertThat(listing)
        .contains(new File(CLIENT, "src/main/js").list())
        .doesNotContain(".java", "test.js");
  }

  private void runTests(String file, String... settings) throws Exception {
    Path pages = Files.createDirectory(folder.resolve("pages"));
    Files.writeString(pages.resolve("index.html"), "<!doctype html><title>Lobby</title>");
    try (SgsServer server =
        LobbyServer.start(folder, ObjectArrays.concat(settings, "sgs.web.static=" + pages))) {
      Programs.runClientTests(
          file,
          Map.of(
              "SGS_URL", "http://127.0.0.1:" + server.webPort(), "SGS_TOKEN", LobbyServer.TOKEN));
    }
  }
}
