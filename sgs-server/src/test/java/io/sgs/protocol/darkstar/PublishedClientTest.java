package io.sgs.protocol.darkstar;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.net.EchoGateway;
import io.sgs.engine.net.EmbeddedPeer;
import io.sgs.engine.net.FakeSession;
import io.sgs.engine.net.NetServer;
import io.sgs.engine.net.TransportType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Darkstar's published client, unchanged, against our side of the wire. */
class PublishedClientTest {
  private final EchoGateway gateway = new EchoGateway();
  private final NetServer server = new NetServer(EmbeddedPeer.options(TransportType.AUTO), gateway);
  private final PublishedPlayer player = new PublishedPlayer();
  private int port;

  @BeforeEach
  void start() throws IOException {
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    port = server.bind(anyPort, new DarkstarProtocol()).getPort();
    server.startAccepting();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void logsInTalksUsesAChannelAndLogsOut() throws Exception {
    player.login(port, "Zoë", "secret");
    player.events.expect("loggedIn");
    FakeSession session = gateway.nextSession();
    assertThat(session.credentials.getName()).isEqualTo("Zoë");

    String large = "x".repeat(65_524);
    player.send(large);
    player.send("join");
    player.events.expect("message " + large, "joined room");
    player.sendToChannel("hi");
    player.send("leave");
    player.events.expect("room hi", "left room");
    player.logout();
    player.events.expect("disconnected true");
    session.events.expect(
        "message " + large, "message join", "channel 128 hi", "message leave", "logout", "closed");
  }

  @Test
  void isRefusedThenLogsInAndIsKicked() throws Exception {
    player.login(port, "ann", "wrong");
    player.events.expect("loginFailed Wrong password");
    gateway.nextSession().events.expect("closed");

    PublishedPlayer second = new PublishedPlayer();
    second.login(port, "ann", "right");
    second.events.expect("loggedIn");
    second.send("kick");
    second.events.expect("disconnected false");
    assertThat(player.events.drain()).isEmpty();
  }
}
