package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MovementTest extends GameFixture {
  @Test
  void aMoveFromAPlausiblePlaceReachesEveryone() {
    startDuel();
    red.send("MOVEME", new Point(17.9, 48), new Point(18, 40));
    red.expect("all: MOVEMOB 1 17.9 48.0 18.0 40.0");
    blue.expect("all: MOVEMOB 1 17.9 48.0 18.0 40.0");
  }

  @Test
  void aFalseClaimHaltsTheSnowmanWhereItReallyIs() {
    startDuel();
    red.send("MOVEME", red.at, BLUE_HOME);
    advance(3000);
    red.send("MOVEME", new Point(16, 40), BLUE_HOME);
    advance(3000);
    red.send("MOVEME", BLUE_HOME, BLUE_HOME);
    assertThat(blue.hear()).endsWith("all: STOPMOB 1 16.0 42.0", "all: STOPMOB 1 16.0 42.0");
  }

  @Test
  void smallLiesDoNotAddUp() {
    startDuel();
    red.send("MOVEME", new Point(16, 46.5), BLUE_HOME);
    red.send("MOVEME", new Point(16, 45), BLUE_HOME);
    red.expect("all: MOVEMOB 1 16.0 46.5 16.0 10.7", "all: STOPMOB 1 16.0 46.5");
  }

  @Test
  void anHonestClientWithUnevenLagIsNeverHalted() {
    startDuel();
    var random = new Random(1);
    long clock = 0;
    for (int sent = 0; sent < 15_000; sent += 100) {
      long arrives = Math.max(clock, sent + random.nextInt(900));
      advance(arrives - clock);
      clock = arrives;
      red.send("MOVEME", new Point(16, 48 - sent / 500.0), BLUE_HOME);
    }
    assertThat(red.hear()).hasSize(150).allMatch(message -> message.startsWith("all: MOVEMOB"));
  }

  @Test
  void aWalkEndsHalfAUnitBeforeScenery() {
    startDuel();
    red.walkTo(new Point(16, 40));
    red.send("MOVEME", red.at, new Point(28, 40));
    red.send("MOVEME", red.at, new Point(20.3, 40));
    red.send("MOVEME", red.at, new Point(16, Float.MAX_VALUE));
    red.expect(
        "all: MOVEMOB 1 16.0 40.0 20.0 40.0",
        "all: MOVEMOB 1 16.0 40.0 20.0 40.0",
        "all: MOVEMOB 1 16.0 40.0 16.0 55.5");
  }

  @Test
  void aClaimCannotReachIntoAHouse() {
    startDuel();
    red.walkTo(new Point(20, 40));
    red.send("MOVEME", new Point(21, 40), new Point(28, 40));
    red.expect("all: STOPMOB 1 20.0 40.0");
  }

  @Test
  void coordinatesThatAreNotNumbersGetNowhere() {
    startDuel();
    red.walkTo(BLUE_HOME);
    for (double bad : List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)) {
      for (Point point : List.of(new Point(bad, 10.7), new Point(16, bad))) {
        red.send("MOVEME", point, red.at);
        red.send("MOVEME", red.at, point);
        red.send("ATTACK", 2, point);
        red.send("GETFLAG", 101, point);
        red.expect("all: STOPMOB 1 16.0 10.7", "all: STOPMOB 1 16.0 10.7");
      }
    }
    red.send("GETFLAG", 101, red.at);
    red.send("SCORE", new Point(Double.NaN, Double.NaN));
    red.expect("all: ATTACHOBJ 101 1");
  }
}
