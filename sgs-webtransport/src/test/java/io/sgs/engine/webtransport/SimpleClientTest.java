package io.sgs.engine.webtransport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import java.io.IOException;
import java.net.PasswordAuthentication;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SimpleClientTest extends ServerFixture {
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  private final CompletableFuture<ClientChannel> joined = new CompletableFuture<>();
  private final SimpleClient client = new SimpleClient(new Listener());

  private void logIn(int port, boolean resume) throws IOException {
    var login = new Properties();
    login.putAll(
        Map.of(
            "host",
            "127.0.0.1",
            "port",
            Integer.toString(port),
            "transport",
            "webtransport",
            "connectTimeout",
            "30000",
            "resume",
            Boolean.toString(resume),
            "trust",
            Files.writeString(folder.resolve("trust.pem"), certificate).toString()));
    client.login(login);
  }

  @Test
  void messagesOfEveryKindPassAndALogoutIsConfirmed() throws Exception {
    logIn(server().webTransportPort(), false);
    assertThat(heard.take()).isEqualTo("logged in");

    client.sendUnreliable(UTF_8.encode("unreliable"));
    assertThat(heard.take()).isEqualTo("unreliable");
    client.sendUnreliable(UTF_8.encode("u".repeat(5000)));
    assertThat(heard.take()).isEqualTo("u".repeat(5000));
    client.send(UTF_8.encode("join"));
    joined.get().sendUnreliable(UTF_8.encode("hello"));
    assertThat(heard.take()).isEqualTo("channel hello");

    for (int i = 0; i < 20; i++) {
      client.send(UTF_8.encode(i + "x".repeat(60_000)));
    }
    client.logout(false);
    for (int i = 0; i < 20; i++) {
      assertThat(heard.take()).isEqualTo(i + "x".repeat(60_000));
    }
    assertThat(heard.take()).isEqualTo("logged out");
  }

  @Test
  void aSessionResumesThroughARestart() throws Exception {
    int port = server().webTransportPort();
    logIn(port, true);
    assertThat(heard.take()).isEqualTo("logged in");

    stopServer();
    assertThat(heard.take()).isEqualTo("reconnecting");
    client.send(UTF_8.encode("kept"));
    settings.setProperty("sgs.webtransport.port", Integer.toString(port));
    server();

    assertThat(List.of(heard.take(), heard.take())).containsExactly("reconnected", "kept");
    client.logout(false);
    assertThat(heard.take()).isEqualTo("logged out");
  }

  private final class Listener implements SimpleClientListener {
    @Override
    public PasswordAuthentication getPasswordAuthentication() {
      return new PasswordAuthentication("ann", new char[0]);
    }

    @Override
    public void loggedIn() {
      heard.add("logged in");
    }

    @Override
    public void loginFailed(String reason) {
      heard.add(reason);
    }

    @Override
    public ClientChannelListener joinedChannel(ClientChannel channel) {
      joined.complete(channel);
      return new ClientChannelListener() {
        @Override
        public void receivedMessage(ClientChannel from, ByteBuffer message) {
          heard.add("channel " + UTF_8.decode(message));
        }

        @Override
        public void leftChannel(ClientChannel left) {}
      };
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      heard.add(UTF_8.decode(message).toString());
    }

    @Override
    public void reconnecting() {
      heard.add("reconnecting");
    }

    @Override
    public void reconnected() {
      heard.add("reconnected");
    }

    @Override
    public void disconnected(boolean graceful, @Nullable String reason) {
      heard.add(graceful ? "logged out" : String.valueOf(reason));
    }
  }
}
