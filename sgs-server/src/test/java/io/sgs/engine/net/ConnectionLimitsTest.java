package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.LineClient;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits on connections, on a whole server with real sockets. */
class ConnectionLimitsTest {
  private final List<LineClient> clients = new ArrayList<>();
  private Node node;

  /** Lets everyone in. */
  public static final class Game implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties props) {}

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return Player.echoing(session);
    }
  }

  private void start(String... settings) {
    Properties properties = TestWorld.settings(settings);
    properties.setProperty("sgs.app.listener", Game.class.getName());
    properties.setProperty("sgs.net.protocol", "line");
    properties.setProperty("sgs.login.timeout", "5 min");
    node = Node.start(Config.of(properties), InMemoryStore::new);
  }

  @AfterEach
  void stop() throws IOException {
    for (LineClient client : clients) {
      client.close();
    }
    node.close();
  }

  private LineClient connect() throws IOException {
    var client = new LineClient(node.port());
    clients.add(client);
    return client;
  }

  private String logIn() throws IOException {
    return connect().type("login p" + clients.size()).next();
  }

  private String logInFrom(String address) throws IOException {
    String ends =
        address.contains(":") ? "TCP6 " + address + " ::1" : "TCP4 " + address + " 127.0.0.1";
    return connect().type("PROXY " + ends + " 1000 2000\r\nlogin p" + clients.size()).next();
  }

  /** The server frees a place a moment after its client has closed. */
  private void awaitWelcome() throws IOException {
    while (!"welcome".equals(logIn())) {
      clients.get(clients.size() - 1).close();
    }
  }

  private String logInOverHttp() throws Exception {
    var uri = URI.create("http://127.0.0.1:" + node.webPort() + "/sgs/sse?protocol=line");
    var request =
        HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString("login web\n"));
    var client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    try (var lines = client.send(request.build(), HttpResponse.BodyHandlers.ofLines()).body()) {
      return lines
          .filter(line -> line.contains("refused") || line.contains("welcome"))
          .findFirst()
          .orElseThrow();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "nio"})
  void fullServerSaysSoOnEveryPortUntilSomeoneLeaves(String transport) throws Exception {
    start("sgs.net.connections.max=2", "sgs.web.port=0", "sgs.net.transport=" + transport);
    assertThat(List.of(logIn(), logIn())).containsOnly("welcome");

    assertThat(logIn()).isEqualTo("refused " + ConnectionLimit.FULL);
    assertThat(logInOverHttp()).endsWith(ConnectionLimit.FULL);
    assertThat(clients.get(0).type("send hi").next()).isEqualTo("message hi");

    clients.get(0).close();
    awaitWelcome();
    assertThat(logIn()).isEqualTo("refused " + ConnectionLimit.FULL);
  }

  @Test
  void silentConnectionsCannotKeepAFullServerFromAnswering() throws Exception {
    start("sgs.net.connections.max=1");
    assertThat(logIn()).isEqualTo("welcome");
    for (int i = 0; i < ConnectionLimit.MAX_OVERFLOW + 70; i++) {
      connect();
    }

    assertThat(logIn()).isEqualTo("refused " + ConnectionLimit.FULL);
    assertThat(clients.get(1).next()).as("the end of the first silent one").isNull();
  }

  @Test
  void addressPastItsLimitIsToldSoUntilOneOfItsOwnLeaves() throws Exception {
    start("sgs.net.connections.per.address=2");
    assertThat(List.of(logIn(), logIn())).containsOnly("welcome");
    assertThat(logIn()).isEqualTo("refused " + AddressLimit.TOO_MANY);

    clients.get(0).close();
    awaitWelcome();
  }

  @Test
  void linkOverHttpCountsBesideItsSocket() throws Exception {
    start("sgs.net.connections.per.address=1", "sgs.web.port=0");
    assertThat(logInOverHttp()).endsWith(AddressLimit.TOO_MANY);
  }

  @Test
  void behindABalancerTheClientsOwnNetworkCounts() throws Exception {
    start("sgs.net.connections.per.address=1", "sgs.net.proxy=true");
    for (String address : List.of("192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8:0:1::1")) {
      assertThat(logInFrom(address)).isEqualTo("welcome");
    }
    for (String address : List.of("192.0.2.1", "2001:db8::2")) {
      assertThat(logInFrom(address)).isEqualTo("refused " + AddressLimit.TOO_MANY);
    }
  }
}
