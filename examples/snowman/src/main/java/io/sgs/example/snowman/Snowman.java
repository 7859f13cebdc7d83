package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import java.io.Serializable;
import java.nio.ByteBuffer;

/**
 * A figure in a match, and the rules that bind it, whether a human or a robot steers. Each is its
 * own managed object, so the moves of different snowmen never conflict.
 */
final class Snowman implements Task, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final int FULL_HEALTH = 100;
  private static final int DAMAGE = 10;
  private static final long RESPAWN_MILLIS = 10_000;

  /** How near it must be to take a flag or to score. */
  private static final double REACH = 1;

  /** How far a client's idea of its position may be from ours, to allow for lag. */
  private static final double TOLERANCE = 2;

  private final ManagedReference<Match> match;
  private final int id;
  private final String name;
  private int health = FULL_HEALTH;
  private Walk walk;

  Snowman(Match match, int id, String name, Point start) {
    this.match = AppContext.getDataManager().createReference(match);
    this.id = id;
    this.name = name;
    this.walk = Walk.standingAt(start);
  }

  int id() {
    return id;
  }

  Team team() {
    return Team.of(id);
  }

  Match match() {
    return match.get();
  }

  Point position() {
    return walk.positionAt(now());
  }

  Point destination() {
    return walk.to();
  }

  int health() {
    return health;
  }

  ByteBuffer describe() {
    return Messages.addSnowman(id, position(), name);
  }

  boolean canAct() {
    return health > 0 && match().isPlaying();
  }

  boolean canHit(Snowman target) {
    return position().isWithin(10 * size(), target.position())
        && Scenery.get().canThrow(position(), target.position());
  }

  /** The flag that this snowman is after. */
  Flag prize() {
    return match().flag(team().opponent());
  }

  /** Sets off from where the client claims to be, or halts if that cannot be true. */
  void move(Point claimed, Point destination) {
    if (!canAct()) {
      return;
    }
    if (mayBeAt(claimed) && destination.isFinite()) {
      walk = walk.then(claimed, Scenery.get().clip(claimed, destination), speed(), now());
      match().broadcast(Messages.moveMob(id, walk.from(), walk.to()));
    } else {
      haltAt(position());
      match().broadcast(Messages.stopMob(id, position()));
    }
  }

  void attack(int targetId, Point claimed) {
    Snowman target = match().snowman(targetId);
    if (target != null && target.team() != team() && target.canAct() && mayActAt(claimed)) {
      haltAt(claimed);
      boolean hit = canHit(target);
      match().broadcast(Messages.attacked(id, targetId, hit ? DAMAGE : 0));
      if (hit) {
        target.takeHit();
      }
    }
  }

  void grab(int flagId, Point claimed) {
    if (flagId == team().opponent().flagId
        && prize().liesWithin(REACH, claimed)
        && mayActAt(claimed)) {
      haltAt(claimed);
      prize().attachTo(id);
    }
  }

  void score(Point claimed) {
    if (prize().carrierId() == id && claimed.isWithin(REACH, team().home()) && mayActAt(claimed)) {
      match().end(team());
    }
  }

  void say(String text) {
    match().broadcast(Messages.chat(id, text));
  }

  void dropFlag() {
    if (prize().carrierId() == id) {
      prize().dropAt(position());
    }
  }

  /** Respawns. */
  @Override
  public void run() {
    if (match().isPlaying()) {
      health = FULL_HEALTH;
      walk = Walk.standingAt(team().spawn(AppContext.getTaskManager().random().nextInt(1, 11), 10));
      match().broadcast(Messages.respawn(id, position()));
    }
  }

  private void takeHit() {
    health -= DAMAGE;
    haltAt(position());
    if (health == 0) {
      dropFlag();
      AppContext.getTaskManager().scheduleTask(this, RESPAWN_MILLIS / match().rules().pace());
    }
  }

  private boolean mayActAt(Point claimed) {
    return canAct() && mayBeAt(claimed);
  }

  private boolean mayBeAt(Point claimed) {
    return walk.allows(claimed, now(), TOLERANCE * match().rules().pace())
        && Scenery.get().canWalk(position(), claimed);
  }

  private void haltAt(Point point) {
    walk = walk.then(point, point, speed(), now());
  }

  /** Snow sticks: each hit makes a snowman bigger, slower and longer in the arm. */
  private double size() {
    return (200 - health) / 100.0;
  }

  private double speed() {
    return 2 / size() * match().rules().pace();
  }

  private static long now() {
    return AppContext.getTaskManager().now().toEpochMilli();
  }
}
