package io.sgs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import java.lang.reflect.Field;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlayerVersionsTest {
  record Ping() implements Request<String> {}

  private static volatile int oldest;

  public static final class Game extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.version(oldest + 1, oldest);
      api.answer(Ping.class, (session, ping) -> "pong");
    }
  }

  /** A process keeps each game's API, so this makes it forget, as a new process would. */
  private static void build(int oldestAccepted) throws ReflectiveOperationException {
    oldest = oldestAccepted;
    Field apis = RecordGame.class.getDeclaredField("APIS");
    apis.setAccessible(true);
    ((ClassValue<?>) apis.get(null)).remove(Game.class);
  }

  @BeforeEach
  void buildTheFirstRelease() throws ReflectiveOperationException {
    build(5);
  }

  @RegisterExtension final TestServer server = TestServer.of(Game.class);

  @Test
  void playersHaveTheGamesVersionUnlessTheTestSaysOtherwise() {
    assertThat(server.login("ann").request(new Ping())).isEqualTo("pong");
    assertThat(server.clientVersion(0).login("bob").refusalOf(new Ping()))
        .isEqualTo("client_too_old");

    TestPlayer cat = server.clientVersion(4).login("cat");
    assertThat(cat.isConnected()).isFalse();
    assertThat(cat.reason()).startsWith("[client_too_old]");
  }

  @Test
  void aSessionThatResumesAfterADeployIsJudgedByTheNewBuild() throws Exception {
    TestPlayer current = server.loginResumable("ann");
    TestPlayer old = server.clientVersion(5).loginResumable("bob");
    assertThat(old.request(new Ping())).isEqualTo("pong");

    server.crash();
    build(6);
    server.start();
    current.resume();
    old.resume();

    assertThat(current.request(new Ping())).isEqualTo("pong");
    assertThat(old.refusalOf(new Ping())).isEqualTo("client_too_old");
  }
}
