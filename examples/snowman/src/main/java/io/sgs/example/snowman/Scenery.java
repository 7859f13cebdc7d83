package io.sgs.example.snowman;

import io.sgs.app.AppContext;

/** The manager of {@link SceneryService}: what game code may ask about the map. */
public final class Scenery {
  private static final double WALK_HEIGHT = 0.5;
  private static final double THROW_HEIGHT = 0.8;
  private static final double ELBOW_ROOM = 0.5;

  private final SceneryService service;

  public Scenery(SceneryService service) {
    this.service = service;
  }

  static Scenery get() {
    return AppContext.getManager(Scenery.class);
  }

  /** The map file, less its comments. */
  String map() {
    return service.map();
  }

  /** Where a walk ends: at its destination, or just short of what is in the way. */
  Point clip(Point from, Point to) {
    return from.towards(to, Math.max(0, service.view(from, to, WALK_HEIGHT) - ELBOW_ROOM));
  }

  boolean canWalk(Point from, Point to) {
    return service.view(from, to, WALK_HEIGHT) > from.distanceTo(to);
  }

  boolean canThrow(Point from, Point to) {
    return service.view(from, to, THROW_HEIGHT) > from.distanceTo(to);
  }
}
