package io.sgs.example.snowman;

import static io.sgs.example.snowman.Point.MAP_LENGTH;
import static io.sgs.example.snowman.Point.MAP_WIDTH;

/** A side, and its end of the map. */
enum Team {
  RED(0, 100, "RedFlag", MAP_LENGTH * 3 / 4, MAP_LENGTH * 5 / 6),
  BLUE(1, 101, "BlueFlag", MAP_LENGTH / 4, MAP_LENGTH / 6);

  final int wireCode;
  final int flagId;
  final String flagName;
  private final float spawnY;
  private final float homeY;

  Team(int wireCode, int flagId, String flagName, float spawnY, float homeY) {
    this.wireCode = wireCode;
    this.flagId = flagId;
    this.flagName = flagName;
    this.spawnY = spawnY;
    this.homeY = homeY;
  }

  Team opponent() {
    return this == RED ? BLUE : RED;
  }

  /** Where the team's flag stands. */
  Point home() {
    return new Point(MAP_WIDTH / 2, homeY);
  }

  /** Members, counted from 1, start evenly spread along a line 10 units wide. */
  Point spawn(int member, int teamSize) {
    return new Point(MAP_WIDTH / 2 - 5 + 10f * member / (teamSize + 1), spawnY);
  }
}
