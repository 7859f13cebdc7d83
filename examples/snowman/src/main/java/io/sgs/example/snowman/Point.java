package io.sgs.example.snowman;

import java.io.Serializable;

/** A place on the ground, in map units. */
record Point(float x, float y) implements Serializable {
  static final float MAP_WIDTH = 32;
  static final float MAP_LENGTH = 64;

  float distanceTo(Point other) {
    return (float) Math.hypot(other.x - x, other.y - y);
  }

  /** The point that far along the line to the target, but not past it. */
  Point towards(Point target, float distance) {
    float length = distanceTo(target);
    if (distance >= length) {
      return target;
    }
    return new Point(
        x + (target.x - x) * distance / length, y + (target.y - y) * distance / length);
  }

  /** The nearest point within the map's edges. */
  Point onMap() {
    return new Point(Math.max(0, Math.min(x, MAP_WIDTH)), Math.max(0, Math.min(y, MAP_LENGTH)));
  }

  boolean isFinite() {
    return Float.isFinite(x) && Float.isFinite(y);
  }
}
