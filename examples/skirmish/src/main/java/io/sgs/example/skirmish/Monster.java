package io.sgs.example.skirmish;

import io.sgs.rooms.Synced;

/** A creature that wanders until it notices a fighter. {@link Horde} moves it. */
public final class Monster extends Body {
  private static final long serialVersionUID = 1;

  public static final float RADIUS = 0.7f;

  /** What sets one monster apart from another. */
  public enum Species {
    SLIME(2.5f, 7, 2),
    BAT(5, 6, 1),
    SPITTER(1.5f, 12, 3);

    final float speed;
    final float sight;
    final int hits;

    Species(float speed, float sight, int hits) {
      this.speed = speed;
      this.sight = sight;
      this.hits = hits;
    }
  }

  @Synced public Species species = Species.SLIME;

  /** The shots that it takes to kill it now. */
  @Synced public int health;

  float heading;
  int restTicks;
}
