package io.sgs.example.skirmish;

import java.io.Serializable;

/**
 * A thing that a player can own. It is always in one place: a bag, a floor, the market, or on its
 * way between a bag and a floor.
 *
 * @param id the match that made it and its number there, such as {@code 12-3}
 */
public record Item(String id, Type kind) implements Serializable {
  /** What an item is, and the points that its first finder's team gets. */
  public enum Type {
    COIN(2),
    GEM(5),
    CROWN(15);

    final int points;

    Type(int points) {
      this.points = points;
    }
  }
}
