package io.sgs.example.snowman;

/** A side, and its end of the 32 by 64 map. */
public enum Team {
  RED(0, 100, "RedFlag", 48, 64 * 5 / 6.0),
  BLUE(1, 101, "BlueFlag", 16, 64 / 6.0);

  private static final double MIDDLE_X = 16;

  final int wireCode;
  final int flagId;
  final String flagName;
  private final double spawnY;
  private final double homeY;

  Team(int wireCode, int flagId, String flagName, double spawnY, double homeY) {
    this.wireCode = wireCode;
    this.flagId = flagId;
    this.flagName = flagName;
    this.spawnY = spawnY;
    this.homeY = homeY;
  }

  /** Ids count from 1, and colours alternate. */
  public static Team of(int id) {
    return id % 2 == 1 ? RED : BLUE;
  }

  Team opponent() {
    return this == RED ? BLUE : RED;
  }

  /** Where the team's flag stands, and where it must bring the other. */
  Point home() {
    return new Point(MIDDLE_X, homeY);
  }

  /** Members, counted from 1, start evenly spread along a line 10 units wide. */
  Point spawn(int member, int teamSize) {
    return new Point(MIDDLE_X - 5 + 10.0 * member / (teamSize + 1), spawnY);
  }
}
