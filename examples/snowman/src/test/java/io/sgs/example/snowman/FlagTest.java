package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FlagTest extends GameFixture {
  private static final String BLUE_FLAG_RETURNS = "all: RESPAWN 101 16.0 10.7";

  @Test
  void onlyTheEnemyFlagCanBeTakenAndOnlyFromBesideIt() {
    startDuel();
    red.send("GETFLAG", 101, BLUE_HOME);
    red.expect();
    blue.walkTo(BLUE_HOME);
    red.walkTo(new Point(16, 11.7));
    blue.send("GETFLAG", 101, blue.at);
    red.send("GETFLAG", 101, red.at);
    red.send("GETFLAG", 100, BLUE_HOME);
    red.send("GETFLAG", 7, BLUE_HOME);
    red.expect();
    red.send("GETFLAG", 101, new Point(16, 11.6));
    red.send("GETFLAG", 101, new Point(16, 11.6));
    red.expect("all: ATTACHOBJ 101 1");
  }

  @Test
  void aCaptureNeedsTheirFlagAtOurHomeEvenIfOursIsAway() {
    startDuel();
    blue.send("SCORE", blue.at);
    blue.walkTo(BLUE_HOME);
    blue.send("SCORE", blue.at);
    red.takeBlueFlag();
    blue.walkTo(RED_HOME);
    blue.send("GETFLAG", 100, blue.at);
    blue.send("SCORE", blue.at);
    blue.send("SCORE", BLUE_HOME);
    blue.expect("all: ATTACHOBJ 100 2");
    blue.walkTo(BLUE_HOME);
    blue.send("SCORE", blue.at);
    blue.expect("all: ENDGAME 1");
  }

  @Test
  void aLeaversFlagGoesHomeAfterFortySeconds() {
    startDuel();
    red.takeBlueFlag();
    red.walkTo(new Point(16, 20));
    red.link.drop();
    advance(39_999);
    assertThat(blue.hear()).endsWith("all: REMOVEMOB 1");
    advance(1);
    blue.expect(BLUE_FLAG_RETURNS);
    advance(100_000);
    blue.expect();
  }

  @Test
  void aFlagLiesWhereItsCarrierFellAndEachDropStartsTheClockAfresh() {
    var spot = new Point(16, 22);
    startDuel();
    red.takeBlueFlag();
    red.walkTo(spot);
    blue.pelt(1, 10);
    advance(10_000);
    red.hear();
    red.walkTo(spot);
    red.send("GETFLAG", 101, spot);
    red.expect("all: ATTACHOBJ 101 1");
    blue.pelt(1, 10);
    advance(39_999);
    assertThat(red.hear()).doesNotContain(BLUE_FLAG_RETURNS);
    advance(1);
    red.expect(BLUE_FLAG_RETURNS);
  }
}
