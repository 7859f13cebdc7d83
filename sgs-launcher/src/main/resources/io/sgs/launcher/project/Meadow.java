package {{package}};

import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import java.util.random.RandomGenerator;

/** The room where players walk. It is plain Java in memory, and ticks 20 times a second. */
public final class Meadow extends Room<Meadow.Input> {
  // Lengths are in metres, and (0, 0) is the middle. The page's rules.js repeats the first three.
  static final double SPEED = 5;
  static final double HALF_WIDTH = 22;
  static final double HALF_HEIGHT = 5;
  static final double VIEW_RADIUS = 16;
  static final double REACH = 0.7;
  static final int MAX_PICKUPS = 24;

  /** A client sends only where it wants to go, so it cannot walk faster than the others. */
  record Input(@Range(min = -1, max = 1) float dx, @Range(min = -1, max = 1) float dy) {}

  static final class Walker extends Entity {
    @Synced(step = 0.01) double x, y;
    @Synced String player;
    @Synced boolean away;

    double distanceTo(double otherX, double otherY) {
      return Math.hypot(otherX - x, otherY - y);
    }
  }

  static final class Pickup extends Entity {
    @Synced(step = 0.01) double x, y;
    @Synced Bags.Item item;
  }

  private final Entities<Walker> walkers = entities(Walker.class);
  private final Entities<Pickup> pickups = entities(Pickup.class);

  @Override
  protected void opened() {
    while (pickups.size() < MAX_PICKUPS) {
      grow(currentTick().random());
    }
  }

  @Override
  protected void joined(Seat seat) {
    Walker walker = new Walker();
    walker.player = seat.player();
    findFreeSpot(walker, currentTick().random());
    seat.follow(walkers.add(walker, seat), VIEW_RADIUS);
  }

  @Override
  protected void tick(Tick tick) {
    if (pickups.size() < MAX_PICKUPS && tick.number() % 40 == 0) {
      grow(tick.random());
    }
    for (Walker walker : walkers) {
      walker.away = !walker.owner().isConnected();
      Input input = inputOf(walker.owner());
      if (input != null) {
        walk(walker, input, tick.seconds());
        pickUp(walker);
      }
    }
  }

  /** The page predicts each step with a copy of this in rules.js, so change both together. */
  private static void walk(Walker walker, Input input, double seconds) {
    double step = SPEED * seconds / Math.max(1, Math.hypot(input.dx(), input.dy()));
    walker.x = clamp(walker.x + step * input.dx(), HALF_WIDTH);
    walker.y = clamp(walker.y + step * input.dy(), HALF_HEIGHT);
  }

  private void pickUp(Walker walker) {
    for (Pickup pickup : pickups) {
      if (walker.distanceTo(pickup.x, pickup.y) < REACH) {
        // These two are saved together, so a crash leaves the item on the ground or in the bag.
        pickup.remove();
        commit(new Bags.Add(walker.player, pickup.item));
      }
    }
  }

  /** Apples fall west of the square and gems lie east of it, which gives a reason to trade. */
  private void grow(RandomGenerator random) {
    Pickup pickup = pickups.add(new Pickup());
    boolean west = random.nextBoolean();
    pickup.item = west ? Bags.Item.APPLE : Bags.Item.GEM;
    pickup.x = (west ? -1 : 1) * random.nextDouble(4, HALF_WIDTH);
    pickup.y = random.nextDouble(-HALF_HEIGHT, HALF_HEIGHT);
  }

  /** Tries ever further from the middle. In a full meadow, the last try has to do. */
  private void findFreeSpot(Walker walker, RandomGenerator random) {
    for (double spread = 1; spread < HALF_WIDTH; spread += 0.25) {
      walker.x = random.nextDouble(-spread, spread);
      walker.y = random.nextDouble(-1, 1) * Math.min(spread, HALF_HEIGHT);
      if (walkers.stream().allMatch(other -> other.distanceTo(walker.x, walker.y) > 2)) {
        return;
      }
    }
  }

  private static double clamp(double value, double limit) {
    return Math.max(-limit, Math.min(limit, value));
  }
}
