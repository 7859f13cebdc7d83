package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.server.SgsServer;
import io.sgs.server.StartupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole server, through real sockets. */
class WebPortTest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String LARGE =
      IntStream.range(0, 300_000).mapToObj(Integer::toString).collect(Collectors.joining());

  @TempDir static Path folder;
  private static SgsServer server;

  @BeforeAll
  static void start() throws IOException {
    Path pages = Files.createDirectories(folder.resolve("pages/docs")).getParent();
    Files.writeString(pages.resolve("index.html"), "home");
    Files.writeString(pages.resolve("docs/index.html"), "docs");
    Files.writeString(pages.resolve("a b+c.js"), "odd");
    Files.writeString(pages.resolve("empty.css"), "");
    Files.writeString(pages.resolve("large.bin"), LARGE);
    Files.writeString(pages.resolve(".env"), "secret");
    Files.writeString(folder.resolve("pages-secret"), "secret");
    Files.createSymbolicLink(pages.resolve("out"), folder);
    Files.createSymbolicLink(pages.resolve("env"), pages.resolve(".env"));
    Files.createSymbolicLink(pages.resolve("in.html"), pages.resolve("index.html"));
    server =
        LobbyServer.start(
            folder, "sgs.web.static=" + Files.createSymbolicLink(folder.resolve("current"), pages));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static String url(String path) {
    return "http://127.0.0.1:" + server.webPort() + path;
  }

  private static HttpResponse<String> get(String path, String... headers) throws Exception {
    var request = HttpRequest.newBuilder(URI.create(url(path)));
    return HTTP.send(
        (headers.length > 0 ? request.headers(headers) : request).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private static String post(String path, String body, String token) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(url(path)))
            .header("Authorization", "Bearer " + token)
            .POST(HttpRequest.BodyPublishers.ofString(body));
    var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body().strip();
  }

  private static String post(String path, String body) throws Exception {
    return post(path, body, LobbyServer.TOKEN);
  }

  @ParameterizedTest
  @CsvSource({
    "/, home, text/html",
    "/docs/?v=1, docs, text/html",
    "/in.html, home, text/html",
    "/a%20b+c.js, odd, text/javascript",
    "/empty.css, '', text/css"
  })
  void filesAreServedWithTheirTypes(String path, String body, String type) throws Exception {
    var response = get(path);
    assertThat(response.body()).isEqualTo(body);
    assertThat(response.headers().firstValue("content-type")).hasValue(type);
  }

  @Test
  void largeFileComesWholeInPartOrNotAgain() throws Exception {
    var whole = get("/large.bin");
    assertThat(whole.body().equals(LARGE)).isTrue();
    assertThat(
            get("/large.bin", "If-None-Match", whole.headers().firstValue("etag").orElseThrow())
                .statusCode())
        .isEqualTo(304);
    assertThat(get("/large.bin", "Range", "bytes=10-13").body()).isEqualTo("1011");
    assertThat(get("/large.bin", "Range", "bytes=-6").body()).isEqualTo("299999");
    assertThat(get("/large.bin", "Range", "bytes=9999999-").statusCode()).isEqualTo(416);
    assertThat(get("/docs?v=1").headers().firstValue("location")).hasValue("./docs/?v=1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/../pages-secret",
        "/%2e%2e/pages-secret",
        "/docs/..%2f..%2fpages-secret",
        "/..%5cpages-secret",
        "../pages-secret",
        "/out/pages-secret",
        "/out",
        "/.env",
        "/env",
        "/index.html%00",
        "//docs",
        "%2Fdocs",
        "/missing",
        "/sgs/../WebProtocol.class"
      })
  void nothingOutsideTheFolderOrHiddenIsServed(String target) throws Exception {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.webPort())) {
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(("GET " + target + " HTTP/1.0\r\n\r\n").getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 404");
    }
  }

  @Test
  void javaClientPlaysOverWebSocket() throws Exception {
    new JavaPlayer("walker", server.webPort(), "transport=ws").playThrough();
  }

  @Test
  void javaClientSaysWhyItCannotConnect() throws Exception {
    assertThat(
            new JavaPlayer("lost", server.webPort(), "transport=ws", "path=/sgs/none")
                .events.next())
        .contains("Cannot connect", "status 404");
    assertThat(
            new JavaPlayer("lost", server.port(), "transport=ws", "connectTimeout=300")
                .events.next())
        .contains("Cannot connect");
    assertThatThrownBy(() -> new JavaPlayer("lost", 1, "transport=udp"))
        .hasMessageContaining("tcp, tls, ws, wss or webtransport");
    assertThatThrownBy(() -> new JavaPlayer("lost", 1, "trust=ca.pem"))
        .hasMessageContaining("not encrypted");
  }

  @Test
  void backEndReachesPlayersAndChannelsOnAnyPort() throws Exception {
    var overTcp = new JavaPlayer("a/b ü", server.port());
    var overWeb = new JavaPlayer("web", server.webPort(), "transport=ws");
    overTcp.events.expect("loggedIn", "joined lobby");
    overWeb.events.expect("loggedIn", "joined lobby");
    assertThat(post("/sgs/players/web", "forged", LobbyServer.TOKEN + "x")).startsWith("401");
    assertThat(post("/sgs/players/web", "x".repeat(65_525))).startsWith("413");
    assertThat(post("/sgs/players/a%2Fb%20%C3%BC", "gift")).isEqualTo("200 delivered");
    assertThat(post("/sgs/channels/lobby", "news")).isEqualTo("200 delivered");
    assertThat(post("/sgs/players/nobody", "gift")).isEqualTo("200 offline");
    assertThat(post("/sgs/channels/nowhere", "news")).isEqualTo("200 offline");
    overTcp.events.expect("message gift", "lobby news");
    overWeb.events.expect("lobby news");
    overTcp.client.logout(true);
    overWeb.client.logout(true);
  }

  @Test
  void handlerThatFailsChangesNothing() throws Exception {
    assertThat(post("/sgs/call/shop/buy", "hat")).isEqualTo("200 shop/buy hat 1");
    assertThat(post("/sgs/call/refuse", "")).isEqualTo("400 No such item.");
    assertThat(post("/sgs/call/crash", "")).startsWith("500").contains("Broken");
    assertThat(post("/sgs/call/nothing", "")).startsWith("404");
    assertThat(post("/sgs/call/buy", "", "")).startsWith("401");
    assertThat(post("/sgs/call/buy", "scarf")).isEqualTo("200 buy scarf 2");
  }

  @Test
  void handlersAnswerWaitsForTheDisk(@TempDir Path other) throws Exception {
    var store = new InMemoryStore();
    var writing = new CompletableFuture<Void>();
    var written = new CompletableFuture<Boolean>();
    try (Node node = Node.start(Config.of(LobbyServer.settings(other)), () -> store)) {
      var root = URI.create("http://127.0.0.1:" + node.webPort());
      var call =
          HttpRequest.newBuilder(root.resolve("/sgs/call/buy"))
              .header("Authorization", "Bearer " + LobbyServer.TOKEN)
              .POST(HttpRequest.BodyPublishers.ofString("hat"))
              .build();
      HTTP.send(call, HttpResponse.BodyHandlers.discarding());
      store.beforeCommit(
          writes -> {
            writing.complete(null);
            written.join();
          });
      var answer = HTTP.sendAsync(call, HttpResponse.BodyHandlers.ofString());
      try {
        writing.get();
        // Time enough for an early answer to have come.
        HTTP.send(
            HttpRequest.newBuilder(root.resolve("/sgs/client.js")).build(),
            HttpResponse.BodyHandlers.discarding());
        assertThat(answer).isNotDone();
      } finally {
        written.complete(false);
      }
      assertThat(answer.get().body()).isEqualTo("buy hat 2");
    }
  }

  @Test
  void curlFollowsASession() throws Exception {
    Process curl =
        new ProcessBuilder(
                Programs.find("curl"),
                "-sN",
                "--noproxy",
                "*",
                "-m",
                "30",
                "-d",
                "login curl",
                url("/sgs/sse?protocol=line"))
            .start();
    try (var output = curl.inputReader(UTF_8)) {
      var data =
          output
              .lines()
              .filter(line -> line.startsWith("data: "))
              .map(line -> line.substring(6))
              .iterator();
      String link = data.next().replaceFirst(".*\"link\":\"(\\w+)\".*", "$1");
      assertThat(List.of(data.next(), data.next())).containsExactly("welcome", "joined lobby");
      assertThat(post("/sgs/send?link=" + link, "send hello")).isEqualTo("204 ");
      assertThat(data.next()).isEqualTo("message hello");
      post("/sgs/send?link=" + link, "logout");
      assertThat(data).toIterable().containsExactly("goodbye");
      assertThat(curl.waitFor()).isZero();
    } finally {
      curl.destroy();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sgs.web.static=missing, not a folder",
    "sgs.web.token=short, at least 16",
    "sgs.web.origins=example.com, a scheme",
    "sgs.web.tls=true, sgs.tls.certificate is not set",
    "sgs.tls.certificate=cert.pem, no port speaks TLS"
  })
  void badSettingStopsTheStartWithAdvice(String setting, String advice, @TempDir Path other) {
    assertThatThrownBy(() -> LobbyServer.start(other, setting))
        .isInstanceOf(StartupException.class)
        .hasMessageContaining(advice);
  }
}
