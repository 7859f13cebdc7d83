package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThrowTest extends GameFixture {
  @Test
  void aThrowHitsWithinTenUnitsAndHaltsItsTarget() {
    startDuel();
    red.walkTo(new Point(16, 26));
    blue.send("MOVEME", blue.at, RED_HOME);
    red.pelt(2, 1);
    advance(500);
    red.pelt(2, 1);
    advance(5000);
    blue.send("MOVEME", RED_HOME, RED_HOME);
    assertThat(red.hear())
        .endsWith("all: ATTACKED 1 2 0", "all: ATTACKED 1 2 10", "all: STOPMOB 2 16.0 17.0");
  }

  @Test
  void damageMakesASnowmanSlowerAndLongerRanged() {
    startDuel();
    red.walkTo(new Point(16, 25));
    red.pelt(2, 5);
    red.walkTo(new Point(16, 31.1));
    blue.pelt(1, 1);
    red.walkTo(new Point(16, 30.9));
    blue.pelt(1, 1);
    blue.send("MOVEME", blue.at, RED_HOME);
    advance(3000);
    blue.send("MOVEME", RED_HOME, RED_HOME);
    assertThat(blue.hear())
        .containsSubsequence(
            "all: ATTACKED 2 1 0", "all: ATTACKED 2 1 10", "all: STOPMOB 2 16.0 20.0");
  }

  @Test
  void aTreeStopsASnowball() {
    startDuel();
    blue.walkTo(new Point(23, 15));
    red.walkTo(new Point(16, 22));
    red.walkTo(new Point(23, 22));
    red.pelt(2, 1);
    red.walkTo(new Point(27, 22));
    red.pelt(2, 1);
    assertThat(blue.hear()).containsSubsequence("all: ATTACKED 1 2 0", "all: ATTACKED 1 2 10");
  }

  @Test
  void teamMatesOneselfAndStrangersAreNoTargets() {
    server.set("numPlayersPerGame", "3");
    Human ann = startMatch("ann", "bob", "cat").get(0);
    for (int id : new int[] {1, 3, 0, 4, 101, -1}) {
      ann.pelt(id, 1);
    }
    ann.send("ATTACK", 2, new Point(16, 20));
    ann.expect();
  }

  @Test
  void theFallenCanOnlyTalkUntilTheyRespawn() {
    startDuel();
    red.walkTo(new Point(16, 20));
    red.pelt(2, 12);
    assertThat(red.hear()).hasSize(10).containsOnly("all: ATTACKED 1 2 10");
    advance(9999);
    blue.send("READY");
    blue.pelt(1, 1);
    blue.send("MOVEME", blue.at, RED_HOME);
    blue.send("CHAT", "ouch");
    red.expect("all: CHAT 2 ouch");
    advance(1);
    assertThat(red.hear())
        .singleElement()
        .asString()
        .matches("all: RESPAWN 2 (1\\d|20)\\.\\d 16.0");
    red.pelt(2, 12);
    assertThat(red.hear()).hasSize(10);
  }
}
