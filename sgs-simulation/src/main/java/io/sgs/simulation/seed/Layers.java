package io.sgs.simulation.seed;

/**
 * What a run uses on top of the core API.
 *
 * @param records whether it has typed requests and mirrored maps
 */
public record Layers(boolean records, boolean rooms) {
  public static Layers choose(Dice dice) {
    return new Layers(dice.chance(0.25), dice.chance(0.25));
  }
}
