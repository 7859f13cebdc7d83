package io.sgs.example.skirmish;

/** The square floor and its grid of round pillars. The page has the same rules in rules.js. */
public final class Terrain {
  public static final float SIZE = 64;
  public static final float PILLAR_SPACING = 16;
  public static final float PILLAR_RADIUS = 1.5f;

  private Terrain() {}

  /** Moves a body, which slides along a wall or a pillar. Returns whether it touched one. */
  static boolean move(Body body, float dx, float dy, float radius) {
    float wantedX = body.x + dx;
    float wantedY = body.y + dy;
    body.x = Math.max(radius, Math.min(SIZE - radius, wantedX));
    body.y = Math.max(radius, Math.min(SIZE - radius, wantedY));
    float outX = body.x - nearestPillar(body.x);
    float outY = body.y - nearestPillar(body.y);
    float distance = (float) Math.sqrt(outX * outX + outY * outY);
    float overlap = PILLAR_RADIUS + radius - distance;
    if (overlap > 0 && distance > 0) {
      body.x += outX / distance * overlap;
      body.y += outY / distance * overlap;
    }
    return body.x != wantedX || body.y != wantedY;
  }

  /** Returns how far a ray gets before a pillar stops it, up to a limit. */
  static double reach(Ray ray, double limit) {
    double reach = limit;
    for (float x = PILLAR_SPACING / 2; x < SIZE; x += PILLAR_SPACING) {
      for (float y = PILLAR_SPACING / 2; y < SIZE; y += PILLAR_SPACING) {
        reach = Math.min(reach, ray.distanceTo(x, y, PILLAR_RADIUS));
      }
    }
    return reach;
  }

  private static float nearestPillar(float coordinate) {
    return ((int) (coordinate / PILLAR_SPACING) + 0.5f) * PILLAR_SPACING;
  }
}
