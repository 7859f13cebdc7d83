package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.server.StartupException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LobbyTest extends GameFixture {
  @Test
  void twoLoginsMakeAMatchAndEachIsShownTheField() {
    server.set("numRobotsPerGame", "2");
    List<Human> humans = login("ann", "zoë");
    String game = humans.get(0).link.channels().get(0).replace("_GAMECHAN_", "");
    assertThat(game).matches("Game[0-9]+");
    for (int id = 1; id <= 2; id++) {
      humans
          .get(id - 1)
          .expect(
              "NEWGAME " + id + " default_map",
              "ADDMOB 1 14.3 48.0 0 0 ann",
              "ADDMOB 2 14.3 16.0 0 1 zoë",
              "ADDMOB 3 17.7 48.0 0 0 " + game + "_robot0",
              "ADDMOB 4 17.7 16.0 0 1 " + game + "_robot1",
              "ADDMOB 100 16.0 53.3 1 0 RedFlag",
              "ADDMOB 102 16.0 10.7 2 1 Goal",
              "ADDMOB 101 16.0 10.7 1 1 BlueFlag",
              "ADDMOB 103 16.0 53.3 2 0 Goal",
              "READY");
    }
  }

  @Test
  void aRobotTakesTheEmptySeatAfterTheWait() {
    var ann = new Human(server.login("ann"));
    advance(2499);
    ann.expect();
    advance(1);
    assertThat(ann.hear()).anyMatch(message -> message.matches("ADDMOB 2 .* Game.*_robot0"));
  }

  @Test
  void twoWhoLogInWithinTheWaitShareAMatch() {
    var ann = new Human(server.login("ann"));
    advance(2499);
    var bob = new Human(server.login("bob"));
    advance(1);
    assertThat(bob.link.channels()).hasSize(1).isEqualTo(ann.link.channels());
  }

  @Test
  void aCrowdIsSeatedInFullMatchesMostlyWithoutWaiting() {
    var crowd = IntStream.range(0, 100).mapToObj(i -> server.login("player" + i)).toList();
    assertThat(crowd).filteredOn(player -> player.channels().isEmpty()).hasSizeLessThan(17);
    advance(100);
    assertThat(crowd.stream().map(player -> player.channels().get(0)).distinct()).hasSize(50);
  }

  @Test
  void anOddNumberOfSeatsGivesRedTheExtraOne() {
    server.set("numPlayersPerGame", "3");
    assertThat(login("cat", "dan", "eve").get(2).hear())
        .startsWith(
            "NEWGAME 3 default_map",
            "ADDMOB 1 14.3 48.0 0 0 cat",
            "ADDMOB 2 16.0 16.0 0 1 dan",
            "ADDMOB 3 17.7 48.0 0 0 eve");
  }

  @Test
  void aPlayerWhoLeftOrWasCutOffByACrashIsNotSeated() {
    login("left").get(0).link.logout();
    login("cut off");
    server.crash();
    server.start();
    assertThat(login("ann", "bob").get(0).hear()).contains("ADDMOB 2 16.0 16.0 0 1 bob");
  }

  @Test
  void aBlankOrEndlessNameIsRefused() {
    for (String name : List.of(" ", "x".repeat(101))) {
      assertThat(server.login(name).reason()).isEqualTo("Choose a name of 1 to 100 characters.");
    }
    assertThat(server.login("x".repeat(100)).isConnected()).isTrue();
  }

  @Test
  void propertiesAreReadAndCheckedAtEveryStart() {
    login("ann");
    server.stop();
    for (String bad : List.of("two", "0", "51", "-1", "99999999999")) {
      assertThatThrownBy(server.set("numPlayersPerGame", bad)::start)
          .isInstanceOf(StartupException.class)
          .hasMessageContainingAll("numPlayersPerGame is '" + bad + "'", "1 to 50");
    }
    server.set("numPlayersPerGame", "1").start();
    startMatch("ann");
  }
}
