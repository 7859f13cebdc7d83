package io.sgs.example.snowman;

import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * One piece of scenery. Whoever has strayed into its edge, by rounding, can leave but not go on.
 */
sealed interface Obstacle {
  double height();

  /** How far a ray along the unit vector (dx, dy) goes before it hits; infinity if it misses. */
  double hitBy(Point from, double dx, double dy);

  record Circle(double height, double x, double y, double radius) implements Obstacle {
    @Override
    public double hitBy(Point from, double dx, double dy) {
      double ahead = (x - from.x()) * dx + (y - from.y()) * dy;
      double aside = (x - from.x()) * dy - (y - from.y()) * dx;
      if (ahead <= 0 || Math.abs(aside) >= radius) {
        return POSITIVE_INFINITY;
      }
      return max(0, ahead - Math.sqrt(radius * radius - aside * aside));
    }
  }

  record Box(double height, double left, double top, double right, double bottom)
      implements Obstacle {
    @Override
    public double hitBy(Point from, double dx, double dy) {
      double toLeft = (left - from.x()) / dx;
      double toRight = (right - from.x()) / dx;
      double toTop = (top - from.y()) / dy;
      double toBottom = (bottom - from.y()) / dy;
      double in = max(min(toLeft, toRight), min(toTop, toBottom));
      double out = min(max(toLeft, toRight), max(toTop, toBottom));
      return in < out && in + out > 0 ? max(0, in) : POSITIVE_INFINITY;
    }
  }
}
