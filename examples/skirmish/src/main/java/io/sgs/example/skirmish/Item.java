package io.sgs.example.skirmish;

import java.io.Serializable;

/**
 * A thing that a player can own. It is always in one place: a bag, a floor, or on its way between.
 *
 * @param id the match that made it and its number there, such as {@code 12-3}
 */
public record Item(String id, Kind kind) implements Serializable {
  /** What an item is, and the points that its first finder's team gets. */
  public enum Kind {
    COIN(2),
    GEM(5),
    CROWN(15);

    final int points;

    Kind(int points) {
      this.points = points;
    }
  }
}
