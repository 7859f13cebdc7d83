package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.nio.ByteBuffer;

/**
 * A figure in a match. Each is its own managed object, and only reads the match, so the moves of
 * different players never conflict.
 */
final class Snowman implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final float UNITS_PER_SECOND = 2;

  /** How far a client's idea of its position may be from ours, to allow for lag. */
  private static final float TOLERANCE = 2;

  private final ManagedReference<Match> match;
  private final int id;
  private final String name;
  private final Team team;
  private Walk walk;

  Snowman(Match match, int id, String name, Team team, Point start) {
    this.match = AppContext.getDataManager().createReference(match);
    this.id = id;
    this.name = name;
    this.team = team;
    this.walk = Walk.standingAt(start);
  }

  int id() {
    return id;
  }

  Match match() {
    return match.get();
  }

  ByteBuffer describe() {
    return Messages.addMob(id, walk.from(), Messages.SNOWMAN, team, name);
  }

  /** Sets off from where the client claims to be, or halts if that cannot be true. */
  void move(Point claimed, Point destination) {
    if (!match().isPlaying()) {
      return;
    }
    long now = AppContext.getTaskManager().now().toEpochMilli();
    Point actual = walk.positionAt(now);
    if (claimed.distanceTo(actual) < TOLERANCE && destination.isFinite()) {
      walk = new Walk(claimed.onMap(), destination.onMap(), UNITS_PER_SECOND, now);
      match().broadcast(Messages.moveMob(id, walk.from(), walk.to()));
    } else {
      walk = Walk.standingAt(actual);
      match().broadcast(Messages.stopMob(id, actual));
    }
  }

  void say(String text) {
    match().broadcast(Messages.chat(id, text));
  }
}
