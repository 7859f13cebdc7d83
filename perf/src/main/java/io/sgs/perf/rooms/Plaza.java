package io.sgs.perf.rooms;

import io.sgs.example.skirmish.Input;
import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Room;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;

/**
 * A square in which each player walks, and brings four strollers who walk by themselves. The square
 * grows with the players, so that each sees about 50 walkers however many there are.
 */
public final class Plaza extends Room<Input> {
  private static final long serialVersionUID = 1;
  private static final int WALKERS_PER_PLAYER = 5;
  private static final int WALKERS_IN_VIEW = 50;
  private static final float VIEW_RADIUS = 20;
  private static final float SPEED = 4;

  /** Seats players in plazas. */
  public static final class Game extends RoomGame {
    private static final long serialVersionUID = 1;

    @Override
    protected Room<?> newRoom(int players) {
      return new Plaza(players);
    }
  }

  static final class Walker extends Entity {
    private static final long serialVersionUID = 1;

    @Synced(step = 0.01)
    float x;

    @Synced(step = 0.01)
    float y;

    float dx = 1;
    float dy;
  }

  private final Entities<Walker> walkers = entities(Walker.class);
  private final float side;

  private Plaza(int players) {
    double views = (double) players * WALKERS_PER_PLAYER / WALKERS_IN_VIEW;
    // The second term makes up for the part of an average view that lies outside the square.
    side = (float) (VIEW_RADIUS * (Math.sqrt(Math.PI * views) - 4 / (3 * Math.PI)));
  }

  @Override
  protected void joined(Seat seat) {
    seat.follow(walkers.add(newWalker(), seat), VIEW_RADIUS);
    for (int i = 1; i < WALKERS_PER_PLAYER; i++) {
      walkers.add(newWalker());
    }
  }

  private Walker newWalker() {
    var walker = new Walker();
    walker.x = currentTick().random().nextFloat(side);
    walker.y = currentTick().random().nextFloat(side);
    return walker;
  }

  @Override
  protected void tick(Tick tick) {
    for (Walker walker : walkers) {
      Input input = inputOf(walker.owner());
      if (input != null) {
        walker.dx = input.dx();
        walker.dy = input.dy();
      } else if (tick.random().nextInt(40) == 0) {
        double heading = tick.random().nextDouble(2 * Math.PI);
        walker.dx = (float) Math.cos(heading);
        walker.dy = (float) Math.sin(heading);
      }
      walker.x = wrap(walker.x + SPEED * tick.seconds() * walker.dx);
      walker.y = wrap(walker.y + SPEED * tick.seconds() * walker.dy);
    }
  }

  /** A walker who leaves on one side comes back on the other, which keeps the crowd even. */
  private float wrap(float coordinate) {
    return coordinate < 0 ? coordinate + side : coordinate > side ? coordinate - side : coordinate;
  }
}
