package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sgs.engine.web.LobbyServer;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Whole servers on one world, and an operator at their admin ports. */
final class Deployment implements AutoCloseable {
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String url = TestDatabase.newWorld();
  private final Path folder;
  private final List<SgsServer> nodes = new ArrayList<>();

  Deployment(Path folder) {
    this.folder = folder;
  }

  /** Each of {@code more} is {@code key=value}. */
  SgsServer start(String... more) {
    String[] settings = {
      "sgs.cluster.url=" + url,
      "sgs.net.threads=1",
      "sgs.admin.port=0",
      "sgs.admin.token=" + LobbyServer.TOKEN
    };
    SgsServer node =
        LobbyServer.start(
            folder.resolve("node" + nodes.size()),
            ObjectArrays.concat(settings, more, String.class));
    nodes.add(node);
    return node;
  }

  /** Returns the status and the body, with JSON's quotes as apostrophes. */
  static String ask(SgsServer node, String method, String path)
      throws IOException, InterruptedException {
    HttpResponse<String> response =
        HTTP.send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + node.adminPort() + path))
                .header("Authorization", "Bearer " + LobbyServer.TOKEN)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build(),
            HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body().strip().replace('"', '\'');
  }

  static int sessions(SgsServer node) throws IOException, InterruptedException {
    return Integer.parseInt(
        ask(node, "GET", "/metrics").replaceFirst("(?s).*\nsgs_sessions (\\d+).*", "$1"));
  }

  /** Asks until the answer has a match, as an operator's script would. */
  static void await(SgsServer node, String path, String regex) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    String answer = ask(node, "GET", path);
    while (!Pattern.compile(regex).matcher(answer).find()) {
      assertThat(deadline - System.nanoTime()).as("%s in %s", regex, answer).isPositive();
      Thread.sleep(20);
      answer = ask(node, "GET", path);
    }
  }

  static void drain(SgsServer node, int seconds) throws Exception {
    assertThat(ask(node, "POST", "/api/drain?seconds=" + seconds))
        .startsWith("200 Draining this node");
  }

  @Override
  public void close() {
    nodes.forEach(SgsServer::close);
  }
}
