package io.sgs.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedReference;
import io.sgs.engine.net.Events;
import io.sgs.protocol.darkstar.PublishedPlayer;
import io.sgs.server.SgsServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole server, with a port for each protocol, and a client of each kind. */
class TwoProtocolsTest {
  /** Puts all but "banned" in one channel, and echoes all but "kick". */
  public static final class Lobby implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties properties) {
      AppContext.getChannelManager().createChannel("lobby", null, Delivery.RELIABLE);
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      if (session.getName().equals("banned")) {
        return null;
      }
      AppContext.getChannelManager().getChannel("lobby").join(session);
      return new Echo(AppContext.getDataManager().createReference(session));
    }
  }

  private record Echo(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      if (message.equals(UTF_8.encode("kick"))) {
        AppContext.getDataManager().removeObject(session.get());
      } else {
        session.get().send(message);
      }
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  private SgsServer server;
  private Socket socket;
  private BufferedReader lines;

  @BeforeEach
  void start(@TempDir Path data) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Properties settings = new Properties();
    settings.setProperty("sgs.app.name", "lobby");
    settings.setProperty("sgs.app.listener", Lobby.class.getName());
    settings.setProperty("sgs.app.root", data.toString());
    settings.setProperty("sgs.net.address", loopback.getHostAddress());
    settings.setProperty("sgs.net.port", "0");
    settings.setProperty("sgs.acceptor.text.port", "0");
    settings.setProperty("sgs.acceptor.text.protocol", "line");
    server = SgsServer.start(settings);
    socket = new Socket(loopback, server.port("text"));
    socket.setSoTimeout((int) TimeUnit.SECONDS.toMillis(Events.PATIENCE_SECONDS));
    lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
  }

  @AfterEach
  void stop() throws IOException {
    socket.close();
    server.close();
  }

  private void type(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  @Test
  void lineClientAndPublishedClientShareAChannel() throws Exception {
    type("login lin\n");
    assertThat(List.of(lines.readLine(), lines.readLine()))
        .containsExactly("welcome", "joined lobby");
    PublishedPlayer player = new PublishedPlayer();
    player.login(server.port(), "dara", "");
    player.events.expect("loggedIn", "joined lobby");

    player.sendToChannel("hi\ngoodbye");
    assertThat(lines.readLine()).isEqualTo("channel lobby hi\\ngoodbye");
    type("channel lobby hello\\x00\n");
    player.events.expect("lobby hi\ngoodbye", "lobby hello\0");

    String largest = "x".repeat(65_524);
    player.send(largest);
    player.logout();
    player.events.expect("message " + largest, "left lobby", "disconnected true");
  }

  @Test
  void publishedClientIsRefusedAndKicked() throws Exception {
    PublishedPlayer banned = new PublishedPlayer();
    banned.login(server.port(), "banned", "");
    assertThat(banned.events.next()).startsWith("loginFailed ");

    PublishedPlayer kicked = new PublishedPlayer();
    kicked.login(server.port(), "dara", "");
    kicked.events.expect("loggedIn", "joined lobby");
    kicked.send("last");
    kicked.send("kick");
    kicked.events.expect("message last", "left lobby", "disconnected false");
  }

  @Test
  void longPipeGetsEveryReplyInOrder() throws Exception {
    StringBuilder script = new StringBuilder("login lin\n");
    List<String> expected = new ArrayList<>(List.of("welcome", "joined lobby"));
    for (int i = 0; i < 3000; i++) {
      script.append("send ").append(i).append('\n');
      expected.add("message " + i);
    }
    expected.add("goodbye");
    type(script.toString());
    socket.shutdownOutput();
    assertThat(lines.lines().toList()).isEqualTo(expected);
  }
}
