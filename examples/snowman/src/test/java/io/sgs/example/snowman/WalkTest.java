package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WalkTest {
  private final Walk walk = new Walk(new Point(1, 1), new Point(7, 9), 2, 1000, 0);

  @Test
  void aWalkerMovesAtItsSpeedAndHaltsAtItsDestination() {
    assertThat(walk.positionAt(3500)).isEqualTo(new Point(4, 5));
    assertThat(walk.positionAt(60_000)).isEqualTo(new Point(7, 9));
  }

  @Test
  void aClockSetBackDoesNotMoveAnyoneBackwards() {
    assertThat(walk.positionAt(0)).isEqualTo(new Point(1, 1));
  }
}
