package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * A player with no session: a task that takes one decision for its snowman and schedules itself.
 */
final class Robot implements Task, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  private final ManagedReference<Snowman> snowman;

  Robot(Snowman snowman) {
    this.snowman = AppContext.getDataManager().createReference(snowman);
  }

  @Override
  public void run() {
    Snowman me = snowman.get();
    if (me.canAct()) {
      decide(me);
    }
    if (me.match().isPlaying()) {
      Rules rules = me.match().rules();
      long delay = (rules.robotDelayMillis() + random().nextLong(500)) / rules.pace();
      AppContext.getTaskManager().scheduleTask(this, delay);
    }
  }

  private static void decide(Snowman me) {
    // These two do nothing unless it stands in the right place.
    me.grab(me.team().opponent().flagId, me.position());
    me.score(me.position());

    Flag ours = me.match().flag(me.team());
    Optional<Snowman> target =
        me.match().members(me.team().opponent()).stream()
            .filter(enemy -> enemy.canAct() && me.canHit(enemy))
            .max(Comparator.comparing(enemy -> enemy.id() == ours.carrierId()));
    if (me.prize().carrierId() == me.id()) {
      headFor(me, me.team().home());
    } else if (target.isPresent() && random().nextBoolean()) {
      // If robots threw much more often, no carrier would get through a crowd.
      me.attack(target.get().id(), me.position());
    } else if (ours.isCarried()) {
      headFor(me, near(ours.position(), 4));
    } else {
      headFor(me, near(me.prize().position(), me.prize().isCarried() ? 4 : 0));
    }
  }

  /**
   * Aims loosely from afar, so that robots spread out, and wanders when something is in the way.
   */
  private static void headFor(Snowman me, Point goal) {
    Point here = me.position();
    Point aim = near(goal, here.isWithin(8, goal) ? 0 : 5);
    boolean blocked = !Scenery.get().canWalk(here, here.towards(aim, 2));
    me.move(here, blocked ? near(here, 5) : aim);
  }

  private static Point near(Point point, double spread) {
    return new Point(
        point.x() + spread * random().nextDouble(-1, 1),
        point.y() + spread * random().nextDouble(-1, 1));
  }

  private static RandomGenerator random() {
    return AppContext.getTaskManager().random();
  }
}
