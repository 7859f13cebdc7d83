package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static io.sgs.engine.testing.TestLink.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import io.sgs.engine.net.Events;
import io.sgs.engine.testing.LineClient;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.io.Serializable;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules that need the engine, a protocol and a client to agree. */
class OverSocketsTest {
  private static final String REASON = "Zoë says: no\nmore ⛄";

  public static final class Doorman implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties props) {}

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      if (session.getName().equals("banned")) {
        session.disconnect(REASON);
        return null;
      }
      return new Player(
          session,
          (self, message) -> {
            switch (message) {
              case "kick" -> self.send(bytes("bye")).disconnect(REASON);
              case "where" -> self.send(bytes("port " + self.getRemoteAddress().getPort()));
              case "flood" -> {
                for (int i = 0; i < 400; i++) {
                  self.send(ByteBuffer.wrap("x".repeat(60_000).getBytes(UTF_8)));
                }
              }
              case "who" -> self.send(bytes("flooder online " + (session("flooder") != null)));
              default -> self.send(bytes(message));
            }
          });
    }
  }

  private record Listener(String name, Events events) implements SimpleClientListener {
    @Override
    public PasswordAuthentication getPasswordAuthentication() {
      return new PasswordAuthentication(name, new char[0]);
    }

    @Override
    public void loggedIn() {
      events.add("accepted");
    }

    @Override
    public void loginFailed(String reason) {
      events.add("refused: " + reason);
    }

    @Override
    public ClientChannelListener joinedChannel(ClientChannel channel) {
      throw new AssertionError("This game has no channels.");
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      events.add(text(message));
    }

    @Override
    public void reconnecting() {}

    @Override
    public void reconnected() {}

    @Override
    public void disconnected(boolean graceful, String reason) {
      events.add("disconnected " + graceful + ": " + reason);
    }
  }

  private final Events events = new Events();
  private SgsServer server;

  @BeforeEach
  void start(@TempDir Path root) {
    server =
        SgsServer.start(
            TestWorld.settings(
                "sgs.app.listener=" + Doorman.class.getName(),
                "sgs.app.root=" + root,
                "sgs.task.timeout=1 min",
                "sgs.session.inbox.size=4k",
                "sgs.session.outbox.budget=8 MiB",
                "sgs.acceptor.text.port=0",
                "sgs.acceptor.text.protocol=line"));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private SimpleClient login(String name) throws IOException {
    var client = new SimpleClient(new Listener(name, events));
    var address = new Properties();
    address.putAll(Map.of("host", "127.0.0.1", "port", "" + server.port()));
    client.login(address);
    return client;
  }

  private LineClient typeLogin(String name) throws IOException {
    return new LineClient(server.port("text")).type("login " + name);
  }

  @Test
  void theGamesReasonReachesTheJavaClient() throws Exception {
    SimpleClient ann = login("ann");
    events.expect("accepted");
    ann.send(bytes("kick"));
    events.expect("bye", "disconnected false: " + REASON);
    login("banned");
    events.expect("refused: " + REASON);
  }

  @Test
  void theGamesReasonReachesALineClient() throws Exception {
    String escaped = REASON.replace("\n", "\\n");
    try (LineClient banned = typeLogin("banned");
        LineClient ann = typeLogin("ann").type("send kick")) {
      assertThat(banned.next()).isEqualTo("refused " + escaped);
      assertThat(Arrays.asList(ann.next(), ann.next(), ann.next(), ann.next()))
          .containsExactly("welcome", "message bye", "disconnected " + escaped, null);
    }
  }

  @Test
  void theGameSeesWhereAClientIs() throws Exception {
    try (LineClient ann = typeLogin("ann").type("send where")) {
      assertThat(List.of(ann.next(), ann.next()))
          .containsExactly("welcome", "message port " + ann.localPort());
    }
  }

  @Test
  void aSenderFarFasterThanItsInboxIsSlowedAndLosesNothing() throws Exception {
    SimpleClient ann = login("ann");
    events.expect("accepted");
    String padding = " ".repeat(100);
    for (int i = 0; i < 5000; i++) {
      ann.send(bytes(i + padding));
    }
    for (int i = 0; i < 5000; i++) {
      events.expect(i + padding);
    }
  }

  @Test
  void aClientThatReadsNothingIsDroppedAndOthersPlayOn() throws Exception {
    try (LineClient flooder = typeLogin("flooder");
        LineClient ann = typeLogin("ann")) {
      assertThat(List.of(flooder.next(), ann.next())).containsOnly("welcome");
      flooder.type("send flood");
      String answer;
      do {
        answer = ann.type("send who").next();
      } while (answer.endsWith("true"));
      assertThat(answer).isEqualTo("message flooder online false");
    }
  }
}
