package io.sgs.example.snowman.tutorial;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.example.snowman.Messages;
import io.sgs.example.snowman.Point;
import io.sgs.example.snowman.Scenery;
import io.sgs.example.snowman.Walk;

/** Server authority: the same valley, where every move is checked. */
public final class Step4 extends Step3 {
  private static final double SPEED = 2;
  private static final double TOLERANCE = 2;

  @Override
  Walker newWalker(ClientSession session, int id) {
    return new CheckedWalker(session, id);
  }

  static final class CheckedWalker extends Walker {
    private Walk walk = Walk.standingAt(destination);

    CheckedWalker(ClientSession session, int id) {
      super(session, id);
    }

    @Override
    void move(Point from, Point to) {
      long now = AppContext.getTaskManager().now().toEpochMilli();
      Point actual = walk.positionAt(now);
      Scenery scenery = Scenery.get();
      if (walk.allows(from, now, TOLERANCE) && scenery.canWalk(actual, from) && to.isFinite()) {
        walk = walk.then(from, scenery.clip(from, to), SPEED, now);
        channel().send(Messages.moveMob(id, from, walk.to()));
      } else {
        walk = walk.then(actual, actual, SPEED, now);
        channel().send(Messages.stopMob(id, actual));
      }
      destination = walk.to();
    }
  }
}
