package io.sgs.example.snowman;

import java.io.Serializable;

/** A place on the ground, in map units. */
public record Point(double x, double y) implements Serializable {
  double distanceTo(Point other) {
    return Math.sqrt((other.x - x) * (other.x - x) + (other.y - y) * (other.y - y));
  }

  /** False if either point is NaN or infinite, as a client's may be. */
  boolean isWithin(double distance, Point other) {
    return distanceTo(other) < distance;
  }

  /** The point that far along the line to the target, but not past it. */
  Point towards(Point target, double distance) {
    double length = distanceTo(target);
    if (distance >= length) {
      return target;
    }
    return new Point(
        x + (target.x - x) * distance / length, y + (target.y - y) * distance / length);
  }

  boolean isFinite() {
    return Double.isFinite(x) && Double.isFinite(y);
  }
}
