package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.collect.ObjectArrays;
import com.sun.net.httpserver.HttpServer;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both clients against a real server, through a proxy that breaks their connections. */
@Tag("slow")
class ResumingClientsTest {
  @TempDir Path folder;
  private volatile SgsServer server;
  private CuttingProxy proxy;
  private ToIntFunction<SgsServer> port = SgsServer::port;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("pages")).resolve("index.html"),
        "<!doctype html><title>Lobby</title>");
    boot();
    proxy = new CuttingProxy(server.port());
  }

  private void boot() {
    server = LobbyServer.start(folder, "sgs.web.static=" + folder.resolve("pages"));
  }

  @AfterEach
  void stop() throws IOException {
    proxy.close();
    server.close();
  }

  private void restart() {
    proxy.leadTo(0);
    server.close();
    boot();
    openProxy();
  }

  private void openProxy() {
    proxy.leadTo(port.applyAsInt(server));
  }

  private void closeProxy() {
    proxy.leadTo(0);
    proxy.cutAll();
  }

  private void useWebPort() {
    port = SgsServer::webPort;
    openProxy();
  }

  private JavaPlayer join(String... more) throws Exception {
    var player = new JavaPlayer("ann", proxy.port(), ObjectArrays.concat("resume=true", more));
    player.events.expect("loggedIn", "joined lobby");
    return player;
  }

  @ParameterizedTest(name = "{0}, seed {1}")
  @CsvSource({"tcp,1", "ws,2"})
  void cutsAndARestartLoseRepeatAndReorderNothing(String transport, long seed) throws Exception {
    if (transport.equals("ws")) {
      useWebPort();
    }
    JavaPlayer player = join("transport=" + transport);
    proxy.startCutting(seed);
    var random = new Random(seed);
    var expected = new ArrayList<String>();
    var heard = new ArrayList<String>();
    var links = new StringBuilder();
    for (int i = 1; i <= 400; i++) {
      String text = i + "x".repeat(random.nextInt(200));
      boolean onChannel = random.nextBoolean();
      expected.add((onChannel ? "lobby " : "message ") + text);
      if (onChannel) {
        player.channel.send(UTF_8.encode(text));
      } else {
        player.client.send(UTF_8.encode(text));
      }
      if (i == 200) {
        restart();
      }
      hearUpTo(i - 15, player, heard, links);
    }
    hearUpTo(400, player, heard, links);
    assertThat(heard).isEqualTo(expected);
    assertThat(links).matches("(reconnecting reconnected ){10,}(reconnecting )?");

    proxy.stopCutting();
    player.client.send(UTF_8.encode("last"));
    hearUpTo(401, player, heard, links);
    player.client.logout(false);
    hearUpTo(402, player, heard, links);
    assertThat(heard).endsWith("message last", "disconnected true null");
  }

  private static void hearUpTo(
      int count, JavaPlayer player, List<String> heard, StringBuilder links)
      throws InterruptedException {
    while (heard.size() < count) {
      String event = player.events.next();
      assertThat(event).as("what follows %d messages", heard.size()).isNotNull();
      if (event.startsWith("reconnect")) {
        links.append(event).append(' ');
      } else {
        heard.add(event);
      }
    }
  }

  @Test
  void aSilentLinkIsPingedAndReplaced() throws Exception {
    JavaPlayer player = join("heartbeatMillis=400");
    awaitFromClient("000125");
    proxy.silence();
    player.client.send(UTF_8.encode("swallowed"));
    player.events.expect("reconnecting", "reconnected", "message swallowed");
    player.client.logout(true);
  }

  @Test
  void anIdleClientAcknowledgesAndAForcedLogoutTellsTheServer() throws Exception {
    JavaPlayer player = join("heartbeatMillis=3600000");
    awaitFromClient("000924");
    player.client.logout(true);
    awaitFromClient("000140");
  }

  private void awaitFromClient(String hex) throws InterruptedException {
    String piece;
    do {
      piece = proxy.fromClients.next();
      assertThat(piece).as("the frame " + hex).isNotNull();
    } while (!piece.contains(hex));
  }

  @Test
  void onlyReliableMessagesAndALogoutWaitForTheNextLink() throws Exception {
    JavaPlayer player = join();
    player.client.sendUnreliable(UTF_8.encode("fresh"));
    player.channel.sendUnreliable(UTF_8.encode("fresh"));
    player.events.expect("message fresh", "lobby fresh");
    closeProxy();
    player.events.expect("reconnecting");
    player.client.sendUnreliable(UTF_8.encode("stale"));
    player.channel.sendUnreliable(UTF_8.encode("stale"));
    player.client.send(UTF_8.encode("kept"));
    player.client.logout(false);
    assertThat(player.client.isConnected()).isTrue();
    openProxy();
    player.events.expect("reconnected", "message kept", "disconnected true null");
  }

  @Test
  void theQueueHasALimitAndARefusalEndsTheSession() throws Exception {
    JavaPlayer player = join();
    closeProxy();
    player.events.expect("reconnecting");
    for (int i = 0; i < 128; i++) {
      player.client.send(ByteBuffer.allocate(65_533));
    }
    assertThatIOException().isThrownBy(() -> player.client.send(ByteBuffer.allocate(0)));

    // The server refuses the name until it has seen the link go.
    JavaPlayer fresh;
    do {
      fresh = new JavaPlayer("ann", server.port());
    } while (!fresh.events.next().equals("loggedIn"));
    openProxy();
    player.events.expect("disconnected false The session has ended. Log in again.");
  }

  @Test
  void aKickIsFinal() throws Exception {
    JavaPlayer player = join();
    player.client.send(UTF_8.encode("kick"));
    assertThat(player.events.next()).startsWith("disconnected false");
  }

  @Test
  void patienceRunsOut() throws Exception {
    JavaPlayer player = join("patienceMillis=200");
    closeProxy();
    player.events.expect("reconnecting");
    assertThat(player.events.next()).startsWith("disconnected false").contains("within 200 ms");
    assertThat(player.client.isConnected()).isFalse();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> join("resume=yes"))
        .withMessageContaining("true or false");
  }

  @Test
  void theBrowserClientResumesInNode() throws Exception {
    runInNode("resume.test.js");
  }

  @Test
  void theBrowserClientResumesAcrossPages() throws Exception {
    Programs.requireChromium();
    runInNode("reload.test.js");
  }

  /** The tests give their orders for the proxy and the server as the paths of requests. */
  private void runInNode(String file) throws Exception {
    useWebPort();
    var orders = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    orders.createContext(
        "/",
        request -> {
          String order = request.getRequestURI().getPath().substring(1);
          switch (order) {
            case "restart" -> restart();
            case "open" -> openProxy();
            case "close" -> closeProxy();
            case "silence" -> proxy.silence();
            case "calm" -> proxy.stopCutting();
            default -> proxy.startCutting(Long.parseLong(order));
          }
          request.sendResponseHeaders(204, -1);
          request.close();
        });
    orders.start();
    try {
      Programs.runClientTests(
          file,
          Map.of(
              "SGS_URL", "http://127.0.0.1:" + proxy.port(),
              "SGS_ORDERS", "http://127.0.0.1:" + orders.getAddress().getPort()));
    } finally {
      orders.stop(0);
    }
  }
}
