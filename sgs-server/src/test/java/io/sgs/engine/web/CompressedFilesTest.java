package io.sgs.engine.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.server.SgsServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each file holds its own name, which shows the one that was sent. */
class CompressedFilesTest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String ACCEPT = "Accept-Encoding";

  @TempDir static Path folder;
  private static SgsServer server;

  @BeforeAll
  static void start() throws IOException {
    Path pages = Files.createDirectory(folder.resolve("pages"));
    write(1_000_500, "a.js", "index.html", "edited.js", "edited.js.gz", "linked.js");
    write(1_000_000, "a.js.br", "a.js.gz", "index.html.gz", "g.wasm.br", "g.data.gz");
    write(1_000_000, "g.symbols.json.br", "x.tar.gz", "level.json.gz", "../outside");
    write(999_999, "edited.js.br");
    Files.createSymbolicLink(pages.resolve("linked.js.br"), folder.resolve("outside"));
    Files.createDirectory(pages.resolve("linked.js.gz"));
    server =
        LobbyServer.start(
            folder,
            "sgs.web.static=" + pages,
            "sgs.web.headers=Cache-Control: max-age=60 | Link: <a> | Link: <b> | Vary: Origin");
  }

  private static void write(long modifiedMillis, String... names) throws IOException {
    for (String name : names) {
      Path file = Files.writeString(folder.resolve("pages").resolve(name), name);
      Files.setLastModifiedTime(file, FileTime.fromMillis(modifiedMillis));
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static HttpResponse<String> ask(String method, String path, String... headers)
      throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.webPort() + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .headers(headers)
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private static String header(HttpResponse<?> response, String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /g.wasm.br         | identity             | g.wasm.br         | br   | application/wasm
          /a.js.gz           | gzip, br             | a.js.gz           | gzip | text/javascript
          /g.data.gz         | gzip                 | g.data.gz         | gzip | application/octet-stream
          /g.symbols.json.br | br                   | g.symbols.json.br | br   | application/json
          /x.tar.gz          | gzip                 | x.tar.gz          |      | application/gzip
          /level.json.gz     | gzip                 | level.json.gz     |      | application/gzip
          /a.js              | gzip, deflate, br    | a.js.br           | br   | text/javascript
          /a.js              | br;q=0, GZIP ; q=0.5 | a.js.gz           | gzip | text/javascript
          /a.js              | br;q=0.000, gzip;q=0 | a.js              |      | text/javascript
          /a.js              | brand, identity      | a.js              |      | text/javascript
          /                  | br, gzip;q=1.0       | index.html.gz     | gzip | text/html
          /edited.js         | br                   | edited.js         |      | text/javascript
          /edited.js         | br, gzip             | edited.js.gz      | gzip | text/javascript
          /linked.js         | br, gzip             | linked.js         |      | text/javascript
          """)
  void fileIsChosenAndDescribedByItsNameAndWhatTheBrowserAccepts(
      String path, String accepted, String sent, String encoding, String type) throws Exception {
    var response = ask("GET", path, ACCEPT, accepted);
    assertThat(response.body()).isEqualTo(sent);
    assertThat(header(response, "content-encoding")).isEqualTo(encoding);
    assertThat(header(response, "content-type")).isEqualTo(type);
    assertThat(response.headers().allValues("vary")).contains("accept-encoding", "Origin");

    var head = ask("HEAD", path, ACCEPT, accepted);
    assertThat(head.headers()).isEqualTo(response.headers());
    assertThat(head.body()).isEmpty();
  }

  @Test
  void copyInOneEncodingIsNeverTakenForAnother() throws Exception {
    String tag = header(ask("GET", "/a.js", ACCEPT, "br"), "etag");
    var unchanged = ask("GET", "/a.js", ACCEPT, "br", "If-None-Match", tag);
    assertThat(unchanged.statusCode()).isEqualTo(304);
    assertThat(unchanged.headers().allValues("vary")).contains("accept-encoding");
    assertThat(ask("GET", "/a.js", ACCEPT, "gzip", "If-None-Match", tag).body())
        .isEqualTo("a.js.gz");
    assertThat(ask("GET", "/a.js", ACCEPT, "br", "Range", "bytes=2-", "If-Range", tag).body())
        .isEqualTo("a.js");
  }

  @Test
  void rangeCountsTheBytesOfTheFileThatWasNamed() throws Exception {
    var part = ask("GET", "/a.js", ACCEPT, "br", "Range", "bytes=2-");
    assertThat(part.body()).isEqualTo("js");
    assertThat(header(part, "content-encoding")).isNull();
    assertThat(ask("GET", "/g.wasm.br", "Range", "bytes=2-").body()).isEqualTo("wasm.br");
  }

  @Test
  void extraHeadersGoWithFilesAndModulesEvenWhenUnchanged() throws Exception {
    for (String path : List.of("/", "/sgs/client.js")) {
      var whole = ask("GET", path, ACCEPT, "identity");
      var unchanged = ask("GET", path, "If-None-Match", header(whole, "etag"));
      assertThat(unchanged.statusCode()).isEqualTo(304);
      for (var response : List.of(whole, unchanged)) {
        assertThat(response.headers().allValues("cache-control")).containsExactly("max-age=60");
        assertThat(response.headers().allValues("link")).containsExactly("<a>", "<b>");
      }
    }
    assertThat(header(ask("POST", "/sgs/poll", ACCEPT, "identity"), "cache-control"))
        .isEqualTo("no-store");
  }
}
