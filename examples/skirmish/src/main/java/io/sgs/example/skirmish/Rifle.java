package io.sgs.example.skirmish;

import io.sgs.rooms.Position;
import org.jspecify.annotations.Nullable;

/** Judges shots, which arrive at once, by what their shooter saw. */
final class Rifle {
  static final double RANGE = 14;
  static final int DAMAGE = 20;

  /** How far a shot went, and what it struck there, if anything. */
  record Impact(double distance, @Nullable Body target) {}

  private Rifle() {}

  static Impact fire(Fighter shooter, Iterable<Fighter> fighters, Iterable<Monster> monsters) {
    var ray = new Ray(shooter.x, shooter.y, Math.cos(shooter.aim), Math.sin(shooter.aim));
    var impact = new Impact(Terrain.reach(ray, RANGE), null);
    for (Monster monster : monsters) {
      impact = nearer(impact, shooter, ray, monster, Monster.RADIUS);
    }
    for (Fighter fighter : fighters) {
      if (fighter.alive && fighter.side != shooter.side) {
        impact = nearer(impact, shooter, ray, fighter, Fighter.RADIUS);
      }
    }
    return impact;
  }

  private static Impact nearer(Impact best, Fighter shooter, Ray ray, Body target, float radius) {
    Position seen = shooter.seat().sawAt(target);
    double distance = ray.distanceTo(seen.x(), seen.y(), radius);
    return distance < best.distance() ? new Impact(distance, target) : best;
  }
}
