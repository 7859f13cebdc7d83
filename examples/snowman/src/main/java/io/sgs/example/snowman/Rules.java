package io.sgs.example.snowman;

import java.io.Serializable;
import java.util.Properties;

/**
 * The game's own properties. Each match keeps a copy.
 *
 * @param pace how many times faster than usual a match runs
 */
record Rules(int players, int robots, int robotDelayMillis, int lobbyWaitMillis, int pace)
    implements Serializable {
  private static final int HOUR_MILLIS = 3_600_000;

  static Rules from(Properties props) {
    // Snowmen's ids must stay below the flags', which start at 100.
    return new Rules(
        number(props, "numPlayersPerGame", 2, 1, 50),
        number(props, "numRobotsPerGame", 2, 0, 49),
        number(props, "robotDelay", 2000, 0, HOUR_MILLIS),
        number(props, "lobbyWait", 2500, 0, HOUR_MILLIS),
        number(props, "pace", 1, 1, 20));
  }

  private static int number(Properties props, String key, int usual, int min, int max) {
    String text = props.getProperty(key, Integer.toString(usual)).strip();
    int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          "%s is '%s'. Give a whole number from %d to %d.".formatted(key, text, min, max));
    }
    return value;
  }
}
