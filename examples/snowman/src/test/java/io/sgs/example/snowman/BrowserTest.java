package io.sgs.example.snowman;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.server.SgsServer;
import io.sgs.testsupport.Nginx;
import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opentest4j.TestAbortedException;

/** The real server and page. The pages' side of the story is in src/test/js. */
@Tag("slow")
class BrowserTest {
  private static final int SOMETHING_IS_MISSING = 77;
  private static final String PROXY =
      """
      server {
        listen 127.0.0.1:%d;
        location /play/ {
          proxy_pass http://127.0.0.1:%d/;
          proxy_http_version 1.1;
          proxy_set_header Host $http_host;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
        }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest(name = "WebSocket is {0}")
  @ValueSource(strings = {"open", "blocked"})
  void twoPagesAndATcpClientPlayAMatchToItsEndUnderAProxysPath(String webSockets) throws Exception {
    try (SgsServer server = SgsServer.start(settings());
        Nginx nginx =
            Nginx.start(folder.resolve("nginx"), port -> PROXY.formatted(port, server.webPort()))) {
      OriginalClient tcp = OriginalClient.login("tcp", server.port());
      Process pages = startPages("match.js", nginx.port(), "/play/", webSockets);
      try {
        CompletableFuture.anyOf(tcp.outcome, pages.onExit()).get();
        OriginalClient.login("newcomer", server.port()); // The third seat of the rematch.
        awaitSuccess(pages);
      } finally {
        destroy(pages);
      }
      assertThat(tcp.heard)
          .containsSubsequence(
              "STARTGAME",
              "MOVEMOB 1 14.0 48.0 12.0 48.0",
              "CHAT 3 <script>alert(2)</script><b>hi</b> &amp; ⛄",
              "ATTACKED 3 2 10",
              "ATTACHOBJ 101 3",
              "ENDGAME 0")
          .doesNotContain("unknown");
    }
  }

  @Test
  void aMatchGoesOnThroughAKilledServerAndAReloadedPage() throws Exception {
    Properties settings = settings();
    settings.setProperty("numPlayersPerGame", "1");
    ServerProcess server = ServerProcess.start(settings, folder);
    try {
      settings.setProperty("sgs.web.port", Integer.toString(server.webPort()));
      Process page = startPages("crash.js", server.webPort(), "/", "open");
      try {
        for (String order; (order = page.inputReader(UTF_8).readLine()) != null; ) {
          server.close();
          if (order.equals("start")) {
            server = ServerProcess.start(settings, folder);
          }
        }
        awaitSuccess(page);
      } finally {
        destroy(page);
      }
    } finally {
      server.close();
    }
  }

  @Test
  void pagesChatPastTheEndLeaveAMatchAndSayPlainlyThatTheServerIsDown() throws Exception {
    try (SgsServer server = SgsServer.start(settings())) {
      Process pages = startPages("leaving.js", server.webPort(), "/", "open");
      try {
        var others = new ArrayList<OriginalClient>();
        for (String order; (order = pages.inputReader(UTF_8).readLine()) != null; ) {
          switch (order) {
            case "seat another" ->
                others.add(OriginalClient.login("tcp" + others.size(), server.port()));
            case "await farewell" -> {
              others.get(0).leftMatch.get(60, TimeUnit.SECONDS);
              pages.outputWriter(UTF_8).append('\n').flush();
            }
            case "disconnect ann" -> disconnect(server, "ann");
            default -> server.close();
          }
        }
        awaitSuccess(pages);
      } finally {
        destroy(pages);
      }
    }
  }

  private void disconnect(SgsServer server, String player) throws Exception {
    String url =
        "http://127.0.0.1:%s/api/disconnect?player=%s".formatted(server.adminPort(), player);
    var request =
        HttpRequest.newBuilder(URI.create(url))
            .header(
                "Authorization",
                "Bearer " + Files.readString(folder.resolve("data/admin.token")).strip())
            .POST(HttpRequest.BodyPublishers.noBody());
    var answer =
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
  }

  private void awaitSuccess(Process pages) throws Exception {
    int status = pages.waitFor();
    String output = Files.readString(folder.resolve("pages.log"));
    if (status == SOMETHING_IS_MISSING) {
      throw missing(output);
    }
    assertThat(status).as(output).isZero();
  }

  private static void destroy(Process pages) {
    pages.descendants().forEach(ProcessHandle::destroyForcibly);
    pages.destroyForcibly();
  }

  private Properties settings() throws IOException {
    var settings = new Properties();
    try (Reader shipped = Files.newBufferedReader(GameFixture.CONF)) {
      settings.load(shipped);
    }
    settings.remove("sgs.app.classpath");
    settings.compute(
        "sgs.web.static",
        (key, path) -> GameFixture.CONF.resolveSibling((String) path).toAbsolutePath().toString());
    settings.replaceAll((key, value) -> key.toString().endsWith(".port") ? "0" : value);
    settings.setProperty("sgs.app.root", folder.resolve("data").toString());
    // The robot takes one decision, so it cannot spoil the story.
    settings.putAll(
        Map.of(
            "numPlayersPerGame", "3",
            "numRobotsPerGame", "1",
            "robotDelay", "3600000",
            "lobbyWait", "3600000",
            "pace", "8"));
    return settings;
  }

  private Process startPages(String script, int port, String path, String webSockets) {
    try {
      return new ProcessBuilder(
              "node", "src/test/js/" + script, "http://127.0.0.1:" + port + path, webSockets)
          .redirectError(folder.resolve("pages.log").toFile())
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
