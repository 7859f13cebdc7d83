package io.sgs.engine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sgs.server.SgsServer;
import io.sgs.testsupport.Nginx;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the browser client's own tests, in sgs-client/src/test/js, against a real server. */
@Tag("slow")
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
  void recordsClientHearsTheManualsPush() throws Exception {
    runTests("back-end.test.js");
  }

  @Test
  void compressedBuildLoadsInAnIsolatedPage() throws Exception {
    Programs.requireChromium();
    String manual = Files.readString(Path.of("../docs/reference/web.md"));
    runTests(
        "web-build.test.js",
        manual.lines().filter(line -> line.startsWith("sgs.web.headers=")).findAny().orElseThrow());
  }

  @Test
  void worksUnderAPathBehindNginxWithTls() throws Exception {
    Programs.requireChromium();
    Path pages = folder.resolve("pages");
    Path copy = Files.createDirectories(pages.resolve("copy/sgs"));
    for (File module : new File(CLIENT, "src/main/js").listFiles()) {
      Files.copy(module.toPath(), copy.resolve(module.getName()));
    }
    Files.writeString(pages.resolve("index.html"), "<!doctype html><title>Lobby</title>");
    Files.copy(pages.resolve("index.html"), pages.resolve("copy/index.html"));
    UnaryOperator<String> withMistake =
        config ->
            config.replace(
                "location",
                "location /portless/ { proxy_pass http://sgs/; proxy_set_header Host $host; } location");
    try (SgsServer server = LobbyServer.start(folder, "sgs.web.static=" + pages);
        Nginx nginx =
            DocumentedProxy.start(folder.resolve("nginx"), server.webPort(), withMistake)) {
      Programs.runClientTests(
          "sub-path.test.js",
          Map.of(
              "SGS_URL", "https://127.0.0.1:" + nginx.port(),
              "SGS_DIRECT_URL", "http://127.0.0.1:" + server.webPort()));
    }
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
              "SGS_URL",
              "http://127.0.0.1:" + server.webPort(),
              "SGS_TOKEN",
              LobbyServer.TOKEN,
              "SGS_PAGES",
              pages.toString()));
    }
  }
}
