package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SceneryTest {
  private final Scenery scenery = new Scenery(new SceneryService(new Properties(), null, null));

  SceneryTest() throws IOException {}

  @Test
  void everySpawnPointHasAClearWalkToItsBase() {
    for (Team team : Team.values()) {
      for (int member = 1; member <= 50; member++) {
        Point spawn = team.spawn(member, 50);
        var ahead = new Point(16, spawn.y());
        assertThat(scenery.canWalk(spawn, ahead) && scenery.canWalk(ahead, spawn)).isTrue();
        assertThat(scenery.canWalk(ahead, team.home())).isTrue();
      }
    }
  }

  @Test
  void thePondStopsWalkersButNotSnowballsAndTheFireStopsNeither() {
    assertThat(scenery.canWalk(new Point(9, 39), new Point(9, 47))).isFalse();
    assertThat(scenery.canThrow(new Point(9, 39), new Point(9, 47))).isTrue();
    assertThat(scenery.canWalk(new Point(25, 13), new Point(25, 9))).isTrue();
  }

  @Test
  void noWalkLeavesTheValleyOrEntersAHouse() {
    var random = new Random(1);
    Point at = Team.RED.home();
    for (int walk = 0; walk < 100_000; walk++) {
      // Some run along an axis, where a division is by zero. Floats round as the wire does.
      double dx = walk % 5 == 0 ? 0 : random.nextDouble(-20, 20);
      double dy = walk % 7 == 0 ? 0 : random.nextDouble(-20, 20);
      Point end = scenery.clip(at, new Point(at.x() + dx, at.y() + dy));
      at = new Point((float) end.x(), (float) end.y());
      assertThat(at)
          .matches(point -> isIn(point, 3.99, 5.99, 29.01, 56.01))
          .matches(point -> !isIn(point, 20.51, 37.81, 25.59, 42.59));
    }
  }

  private static boolean isIn(Point point, double left, double top, double right, double bottom) {
    return point.x() > left && point.x() < right && point.y() > top && point.y() < bottom;
  }
}
