package io.sgs.example.skirmish;

import io.sgs.rooms.Entity;
import io.sgs.rooms.Synced;

/** An entity that has a place in the arena. */
public abstract class Body extends Entity {
  private static final long serialVersionUID = 1;

  @Synced(step = 0.01)
  public float x;

  @Synced(step = 0.01)
  public float y;

  /** For subclasses. */
  protected Body() {}

  float squaredDistanceTo(Body other) {
    return (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y);
  }

  boolean isWithin(float distance, Body other) {
    return squaredDistanceTo(other) < distance * distance;
  }

  float angleTo(Body other) {
    return (float) Math.atan2(other.y - y, other.x - x);
  }
}
