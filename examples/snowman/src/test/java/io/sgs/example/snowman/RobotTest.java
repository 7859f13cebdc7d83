package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RobotTest extends GameFixture {
  private Human watchRobots(int robots) {
    server.set("numPlayersPerGame", "1").set("numRobotsPerGame", Integer.toString(robots));
    Human ann = login("ann").get(0);
    advance(5000);
    assertThat(ann.hear()).endsWith("READY");
    ann.send("READY");
    return ann;
  }

  @Test
  void robotsActAsPlayStartsAndThenOncePerDelay() {
    server.set("robotDelay", "3000");
    Human ann = watchRobots(3);
    assertThat(ann.hear()).filteredOn(message -> message.contains("MOVEMOB")).hasSize(3);
    advance(2999);
    ann.expect();
    advance(500);
    assertThat(ann.hear()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 12})
  void robotsFightAndFinishAMatchByTheRules(int robots) {
    Human ann = watchRobots(robots);
    List<String> heard = new ArrayList<>();
    for (int minute = 0; minute < 10 && !ann.link.channels().isEmpty(); minute++) {
      advance(60_000);
      heard.addAll(ann.hear());
    }
    assertThat(heard)
        .anyMatch(message -> message.matches("all: ATTACKED . . 10"))
        .noneMatch(message -> message.contains("STOPMOB"));
    assertThat(heard.get(heard.size() - 1)).startsWith("all: ENDGAME");
  }
}
