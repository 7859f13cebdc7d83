package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.testing.LineClient;
import io.sgs.engine.web.LobbyServer;
import io.sgs.server.SgsServer;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoiningTest {
  @TempDir Path folder;

  private final String url = TestDatabase.newWorld();
  private final int port = TestDatabase.freePort();
  private final int webPort = TestDatabase.freePort();
  private final int adminPort = TestDatabase.freePort();

  private SgsServer startNode(String... more) {
    return LobbyServer.start(folder, more);
  }

  private static int status(int port, String path) throws Exception {
    var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build();
    return Deployment.HTTP.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  @Test
  void aNodeHoldsItsPortsAndRefusesConnectionsUntilItHasJoined() throws Exception {
    String cluster = "sgs.cluster.url=" + url;
    CompletableFuture<SgsServer> starting;
    // This one has the turn to start, and keeps it until it is closed.
    try (var slow = PostgresStore.join(TestDatabase.config(url));
        var platform = new ThreadedPlatform(getClass().getClassLoader())) {
      starting =
          CompletableFuture.supplyAsync(
              () ->
                  startNode(
                      cluster,
                      "sgs.net.port=" + port,
                      "sgs.web.port=" + webPort,
                      "sgs.admin.port=" + adminPort));
      assertThat(platform.await(() -> slow.cluster().members().size() == 2, Duration.ofMinutes(1)))
          .isTrue();

      for (int each : new int[] {port, webPort}) {
        assertThatThrownBy(() -> new LineClient(each).close()).isInstanceOf(ConnectException.class);
      }
      assertThat(status(adminPort, "/health")).isEqualTo(200);
      assertThat(status(adminPort, "/ready")).isEqualTo(503);
      assertThatThrownBy(() -> startNode(cluster, "sgs.net.port=" + port))
          .hasMessageContaining("Stop the program that has the port");
      assertThatThrownBy(() -> startNode("sgs.net.port=" + port))
          .hasMessageContaining("Stop the program that has the port");
    }
    try (SgsServer node = starting.get()) {
      new LineClient(port).close();
      assertThat(node.webPort()).isEqualTo(webPort);
      assertThat(status(webPort, "/sgs/client.js")).isEqualTo(200);
      assertThat(status(adminPort, "/ready")).isEqualTo(200);
    }
    // The server closed the browser's connection first, so that one lingers on the port.
    startNode(cluster, "sgs.web.port=" + webPort).close();
  }

  @Test
  void aNodeThatCannotJoinGivesItsPortsBack() {
    String own = "sgs.net.port=" + port;
    assertThatThrownBy(() -> startNode("sgs.cluster.url=" + url + "_missing", own))
        .hasMessageContaining("has no schema");
    startNode("sgs.cluster.url=" + url, own).close();
  }
}
