package io.sgs.example.skirmish;

/** What a spitter spits. It flies straight, and slowly enough to be dodged. */
public final class Bolt extends Body {
  private static final long serialVersionUID = 1;

  static final float RADIUS = 0.25f;
  static final float SPEED = 7;

  float stepX;
  float stepY;
  int ticksLeft = 2 * Arena.TICKS_PER_SECOND;
}
