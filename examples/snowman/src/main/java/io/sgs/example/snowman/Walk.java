package io.sgs.example.snowman;

import java.io.Serializable;

/** A straight line at a steady speed. Positions are worked out when needed, so nothing ticks. */
record Walk(Point from, Point to, float unitsPerSecond, long startMillis) implements Serializable {
  static Walk standingAt(Point point) {
    return new Walk(point, point, 0, 0);
  }

  Point positionAt(long millis) {
    return from.towards(to, unitsPerSecond * Math.max(0, millis - startMillis) / 1000);
  }
}
