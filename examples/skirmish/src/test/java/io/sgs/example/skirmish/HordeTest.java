package io.sgs.example.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HordeTest {
  @RegisterExtension final TestServer server = TestServer.of(SkirmishGame.class);

  @Test
  void aSpectatorSeesEveryMonsterAndAPlayerOnlyTheNearOnes() {
    TestPlayer ann = server.login("ann");
    TestPlayer eve = server.login("eve");
    ann.request(new Lobby.Play());
    eve.request(new Lobby.Watch(null));
    var near = ann.room().entities(Monster.class);
    var all = eve.room().entities(Monster.class);
    server.advance(Duration.ofSeconds(2));

    assertThat(all.size()).isEqualTo(Arena.MONSTERS);
    assertThat(near.size()).isBetween(1, Arena.MONSTERS / 2);
  }
}
