package io.sgs.example.snowman;

import java.io.Serializable;

/**
 * A straight line at a steady speed. Positions are worked out when needed, so nothing ticks.
 *
 * @param lead how much farther the walker has claimed to go than its speed allows. It is carried
 *     from walk to walk, so that many small lies do not add up to a sprint.
 */
record Walk(Point from, Point to, double unitsPerSecond, long startMillis, double lead)
    implements Serializable {
  static Walk standingAt(Point point) {
    return new Walk(point, point, 0, 0, 0);
  }

  Point positionAt(long millis) {
    return from.towards(to, reachAt(millis));
  }

  /** Whether lag could explain a client's claim to be there. */
  boolean allows(Point claimed, long millis, double tolerance) {
    return claimed.isWithin(tolerance, positionAt(millis)) && leadAt(claimed, millis) < tolerance;
  }

  /** The walk that follows this one. */
  Walk then(Point start, Point end, double unitsPerSecond, long millis) {
    return new Walk(start, end, unitsPerSecond, millis, leadAt(start, millis));
  }

  private double reachAt(long millis) {
    return unitsPerSecond * Math.max(0, millis - startMillis) / 1000;
  }

  private double leadAt(Point point, long millis) {
    return Math.max(0, lead + from.distanceTo(point) - reachAt(millis));
  }
}
