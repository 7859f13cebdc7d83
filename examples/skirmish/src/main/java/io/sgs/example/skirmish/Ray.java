package io.sgs.example.skirmish;

/** The line of a shot, from a point along a direction of length 1. */
record Ray(double x, double y, double dx, double dy) {
  /** Returns how far the ray goes before it enters a circle, or infinity if it misses. */
  double distanceTo(double centerX, double centerY, double radius) {
    double along = (centerX - x) * dx + (centerY - y) * dy;
    double aside = (centerX - x) * dy - (centerY - y) * dx;
    if (along < 0 || Math.abs(aside) > radius) {
      return Double.POSITIVE_INFINITY;
    }
    return Math.max(0, along - Math.sqrt(radius * radius - aside * aside));
  }
}
