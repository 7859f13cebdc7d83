package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedReference;
import io.sgs.engine.web.CuttingProxy;
import io.sgs.engine.web.JavaPlayer;
import io.sgs.engine.web.LobbyServer;
import io.sgs.engine.web.Programs;
import io.sgs.engine.webtransport.SelfSigned;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.rooms.Room;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import io.sgs.rooms.client.RoomClient;
import io.sgs.server.SgsServer;
import io.sgs.testsupport.Nginx;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two nodes behind nginx, with the configuration that docs/reference/cluster.md prints. Node 2
 * advertises its path, and node 1 a port that a second server block maps. Players start at node 1's
 * path, so they can find node 2 only by what they are told. Debian's nginx-light passes no TCP on,
 * so a forwarder of our own maps the main port.
 */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BehindOneNameTest {
  /** Echoes messages, and answers "to LABEL" with a seat in a room on the node of that label. */
  public static final class Game implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties settings) {}

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return new Player(AppContext.getDataManager().createReference(session));
    }
  }

  private record Player(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      String text = UTF_8.decode(message.duplicate()).toString();
      if (text.startsWith("to ")) {
        var hall = new Hall();
        hall.label = text.substring("to ".length());
        Rooms.open(hall, hall.label).seat(session.get().getName());
      } else {
        session.get().send(message);
      }
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  public static final class Hall extends Room<Hall.Input> {
    private static final long serialVersionUID = 1;

    record Input(boolean wave) {}

    @Synced String label = "";

    @Override
    protected void tick(Tick tick) {}
  }

  record Sign(String label) {}

  private final HttpClient http = HttpClient.newHttpClient();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final List<JavaPlayer> players = new ArrayList<>();
  private Path folder;
  private ScratchDatabase database;
  private SgsServer first;
  private SgsServer second;
  private Nginx nginx;
  private JavaPlayer stayer;

  private <T extends AutoCloseable> T keep(T resource) {
    opened.push(resource);
    return resource;
  }

  @BeforeAll
  void open(@TempDir Path temporary) throws Exception {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    folder = temporary;
    database = keep(ScratchDatabase.start("fsync=off"));
    Nginx.writeCertificate(folder);
    SelfSigned.write(
        SelfSigned.make(Instant.now(), InetAddress.getLoopbackAddress()),
        folder.resolve("quic.pem"));
    Files.writeString(Files.createDirectory(folder.resolve("web")).resolve("index.html"), "Hello");
    String page = Files.readString(Path.of("../docs/reference/cluster.md"));
    String printed = page.split("```nginx\n", -1)[1].split("```", -1)[0];
    CuttingProxy forwarder = keep(new CuttingProxy(0));
    int mappedPort;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      mappedPort = free.getLocalPort();
    }
    nginx = keep(Nginx.start(folder, port -> startNodes(printed, port, mappedPort, forwarder)));
    awaitBothServing();
    // A session that cannot move keeps the first node from exiting when it is drained.
    stayer = new JavaPlayer("stayer", first.port());
    stayer.events.expect("loggedIn");
  }

  /** Returns nginx's configuration, which needs the ports that the nodes have bound. */
  private String startNodes(String printed, int port, int mappedPort, CuttingProxy forwarder) {
    first = startNode("one", "web=https://127.0.0.1:" + mappedPort);
    second =
        startNode(
            "two",
            "web=https://127.0.0.1:%d/node2, main=tcp://127.0.0.1:%d"
                .formatted(port, forwarder.port()));
    forwarder.leadTo(second.port());
    String byPort =
        printed
            .substring(printed.indexOf("server {"))
            .replace("any_node", "10.0.0.1:8080")
            .replace("listen 443", "listen 127.0.0.1:" + mappedPort);
    return (printed + byPort)
        .replace("listen 443", "listen 127.0.0.1:" + port)
        .replace("10.0.0.1:8080", "127.0.0.1:" + first.webPort())
        .replace("10.0.0.2:8080", "127.0.0.1:" + second.webPort());
  }

  private SgsServer startNode(String label, String advertised) {
    return keep(
        LobbyServer.start(
            folder.resolve(label),
            "sgs.app.listener=" + Game.class.getName(),
            "sgs.cluster.url=" + database.url(),
            // The first node's main port is reached directly.
            "sgs.cluster.host=" + (label.equals("one") ? "127.0.0.1" : "none"),
            "sgs.cluster.advertise=" + advertised,
            "sgs.cluster.labels=" + label,
            "sgs.web.static=" + folder.resolve("web"),
            "sgs.webtransport.port=0",
            "sgs.tls.certificate=" + folder.resolve("quic.pem"),
            "sgs.admin.port=0",
            "sgs.admin.token=" + LobbyServer.TOKEN));
  }

  @AfterEach
  void reopen() throws Exception {
    players.stream()
        .filter(each -> each.client.isConnected())
        .forEach(each -> each.client.logout(false));
    players.clear();
    ask("POST", "reopen");
    awaitBothServing();
  }

  @AfterAll
  void close() throws Exception {
    if (stayer != null) {
      stayer.client.logout(true);
    }
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  private String ask(String method, String route) throws IOException, InterruptedException {
    return ask(first, method, route);
  }

  private String ask(SgsServer node, String method, String route)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + node.adminPort() + "/api/" + route))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Authorization", "Bearer " + LobbyServer.TOKEN)
            .method(method, HttpRequest.BodyPublishers.noBody());
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
  }

  /** Asks again and again, as an operator's script or a game's frame loop does. */
  private static void await(String what, Callable<Boolean> holds) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!holds.call()) {
      assertThat(deadline - System.nanoTime()).as("time for " + what).isPositive();
      Thread.sleep(10);
    }
  }

  private void awaitBothServing() throws Exception {
    for (SgsServer node : List.of(first, second)) {
      await("both to serve", () -> ask(node, "GET", "nodes").matches("(?s).*serving.*serving.*"));
    }
  }

  private String nodeOf(String name) throws Exception {
    return ask("GET", "players").replaceFirst("(?s).*\"" + name + "\".*?\"node\":(\\d+).*", "$1");
  }

  private JavaPlayer logIn(String name, String transport) throws Exception {
    boolean proxied = transport.equals("wss");
    boolean plain = transport.equals("tcp");
    Path trusted = folder.resolve(proxied ? "cert.pem" : "quic.pem");
    var player =
        new JavaPlayer(
            name,
            proxied ? nginx.port() : plain ? first.port() : first.webPort(),
            "resume=true",
            "transport=" + transport,
            "path=/node1/sgs/ws",
            "trust=" + (plain ? "" : trusted.toString().replace('\\', '/')));
    players.add(player);
    player.events.expect("loggedIn");
    return player;
  }

  @Test
  void aDrainSendsSessionsAndLoginsToTheAdvertisedUrlsAndLosesNoMessage() throws Exception {
    assertThat(ask("GET", "nodes")).contains("https://127.0.0.1:%d/node2/".formatted(nginx.port()));
    List<JavaPlayer> early = List.of(logIn("early-wss", "wss"), logIn("early-tcp", "tcp"));
    int sent = 0;
    int resumes = 0;
    for (; resumes < early.size() || sent < 20; sent++) {
      for (JavaPlayer player : early) {
        player.client.send(UTF_8.encode(Integer.toString(sent)));
      }
      if (sent == 10) {
        ask("POST", "drain?seconds=600");
      }
      // Five messages are always under way, so the move falls among them.
      for (JavaPlayer player : sent < 5 ? List.<JavaPlayer>of() : early) {
        String event = player.events.next();
        if (event.equals("reconnecting")) {
          player.events.expect("reconnected");
          resumes++;
          event = player.events.next();
        }
        assertThat(event).isEqualTo("message " + (sent - 5));
      }
    }
    logIn("late-wss", "wss");
    logIn("late-tcp", "tcp");
    for (String name : List.of("early-wss", "early-tcp", "late-wss", "late-tcp")) {
      assertThat(nodeOf(name)).as(name).isEqualTo("2");
    }
  }

  @Test
  void aPlayerFollowsRoomsToAPathAndToAPort() throws Exception {
    JavaPlayer ann = logIn("ann", "wss");
    var room = new RoomClient(ann.client.roomTransport());
    for (String label : List.of("two", "one")) {
      ann.client.send(UTF_8.encode("to " + label));
      await(
          "the room on node " + label,
          () -> {
            room.update();
            return new Sign(label).equals(room.state(Sign.class));
          });
      ann.events.expect("reconnecting", "reconnected");
      assertThat(nodeOf("ann")).isEqualTo(label.equals("one") ? "1" : "2");
    }
  }

  @Test
  void aClientThatReadsNoPathStaysAndIsToldWhy() throws Exception {
    JavaPlayer bob = logIn("bob", "webtransport");
    var room = new RoomClient(bob.client.roomTransport());
    var reasons = new ArrayList<String>();
    room.setListener(
        new RoomClient.Listener() {
          @Override
          public void unreachable(String reason) {
            reasons.add(reason);
          }
        });
    bob.client.send(UTF_8.encode("to two"));
    await(
        "the reason",
        () -> {
          room.update();
          return !reasons.isEmpty();
        });
    assertThat(reasons.get(0)).contains("cannot follow a path");
    assertThat(nodeOf("bob")).isEqualTo("1");
  }

  @Test
  void aBrowserFollowsRoomsAndADrainOverEachTransport() throws Exception {
    Programs.requireChromium();
    Programs.runClientTests(
        "one-name.test.js",
        Map.of(
            "SGS_URL", "https://127.0.0.1:" + nginx.port(),
            "SGS_ADMIN", "http://127.0.0.1:" + first.adminPort(),
            "SGS_TOKEN", LobbyServer.TOKEN));
  }
}
