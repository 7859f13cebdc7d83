package io.sgs.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.ClientSession;
import io.sgs.server.SgsServer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both clients, against a real server that accepts versions from 5. */
class ClientVersionsTest {
  private static final Properties address = new Properties();
  private static SgsServer server;

  @FormerName({"Step", "Walk"})
  record Move(int dx) implements Request<Integer> {}

  record Welcome() {}

  public static final class Game extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.version(7, 5);
      api.answer(Move.class, (session, move) -> move.dx());
    }

    @Override
    protected void joined(ClientSession session) {
      Events.send(session, new Welcome());
    }
  }

  @BeforeAll
  static void start(@TempDir Path root) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name", "Versions",
            "sgs.app.listener", Game.class.getName(),
            "sgs.app.root", root.toString(),
            "sgs.net.address", "127.0.0.1",
            "sgs.net.port", "0",
            "sgs.web.port", "0"));
    server = SgsServer.start(settings);
    address.putAll(Map.of("host", "127.0.0.1", "port", "" + server.port()));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aLoginThatIsTooOldFailsAndMayBeTriedAgain() {
    var disconnects = new AtomicInteger();
    var client =
        new SimpleRecordClient(
            new SimpleRecordClient.Listener() {
              @Override
              public void disconnected(boolean graceful, @Nullable String reason) {
                disconnects.incrementAndGet();
              }
            });
    client.setVersion(4);

    assertThatThrownBy(client.login("ann", "", address)::join)
        .cause()
        .hasFieldOrPropertyWithValue("code", "client_too_old")
        .hasMessageContainingAll("version 4", "5 or later");
    assertThat(client.isConnected()).isFalse();

    client.setVersion(5);
    client.login("ann", "", address).join();
    assertThat(client.request("Walk", Map.of("dx", 3)).join()).isEqualTo(3);
    assertThat(disconnects).hasValue(0);
  }

  @Test
  void eachRequestGoesByTheVersionThatWasLastStated() {
    var client = new SimpleRecordClient();
    client.login("bob", "", address).join();

    assertThat(outcome(client, "Move", Map.of("dx", 1))).isEqualTo("client_too_old");
    assertThat(outcome(client, "Removed", Map.of())).isEqualTo("client_too_old");
    assertThat(outcome(client, "sgs/version", Map.of("version", "8"))).isEqualTo("bad_request");
    assertThat(outcome(client, "sgs/version", Map.of("version", 8))).isEqualTo("done");
    assertThat(outcome(client, "Move", Map.of("dx", 1))).isEqualTo("done");
    assertThat(outcome(client, "sgs/version", Map.of("version", 4))).isEqualTo("client_too_old");
    assertThat(outcome(client, "Move", Map.of("dx", 1))).isEqualTo("client_too_old");
  }

  @Test
  void theBrowserClientPassesItsTests(@TempDir Path folder) throws Exception {
    BrowserScript.run("versions.test.js", server, folder);
  }

  private static String outcome(RecordClient client, String name, Map<String, ?> body) {
    return client
        .request(name, body)
        .handle(
            (answer, failure) ->
                failure == null ? "done" : ((RequestFailedException) failure.getCause()).code())
        .join();
  }
}
