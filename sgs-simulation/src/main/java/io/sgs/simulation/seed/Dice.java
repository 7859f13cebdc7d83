package io.sgs.simulation.seed;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
public final class Dice {
  private final SplittableRandom random;

  public Dice(long seed) {
    this.random = new SplittableRandom(seed);
  }

  public long nextSeed() {
    return random.nextLong();
  }

  public boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  /** Both ends are included. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  /** A positive number in the range, with each order of magnitude as likely as the next. */
  public long spread(long least, long most) {
    return Math.round(least * StrictMath.pow((double) most / least, random.nextDouble()));
  }

  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }
}
