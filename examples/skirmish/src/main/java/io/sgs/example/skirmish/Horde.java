package io.sgs.example.skirmish;

import io.sgs.example.skirmish.Monster.Species;
import io.sgs.rooms.Entities;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One tick of the monsters and their bolts.
 *
 * @param hurt takes a fighter and the damage done
 */
record Horde(
    Entities<Monster> monsters,
    Entities<Bolt> bolts,
    Entities<Fighter> fighters,
    RandomGenerator random,
    ObjIntConsumer<Fighter> hurt) {
  private static final float SECONDS = 1f / Arena.TICKS_PER_SECOND;
  private static final float SPAWN_DISTANCE = 12;
  private static final List<Species> MIX =
      List.of(Species.SLIME, Species.SLIME, Species.BAT, Species.SPITTER);
  private static final int BITE_DAMAGE = 8;
  private static final int BOLT_DAMAGE = 12;

  void tick(int wanted) {
    for (int missing = wanted - monsters.size(); missing > 0; missing--) {
      trySpawn();
    }
    for (Monster monster : monsters) {
      act(monster);
    }
    for (Bolt bolt : bolts) {
      fly(bolt);
    }
  }

  /** A place beside a fighter is given up, and the next tick tries another. */
  private void trySpawn() {
    var monster = new Monster();
    monster.x = random.nextFloat(1, Terrain.SIZE - 1);
    monster.y = random.nextFloat(1, Terrain.SIZE - 1);
    if (fighters.stream().noneMatch(fighter -> fighter.isWithin(SPAWN_DISTANCE, monster))) {
      monster.species = MIX.get(random.nextInt(MIX.size()));
      monster.health = monster.species.hits;
      monster.heading = anyAngle();
      monsters.add(monster);
    }
  }

  private void act(Monster monster) {
    // A monster wanders while it rests from an attack, so that a crowd does not stay in one heap.
    Fighter prey = null;
    if (monster.restTicks > 0) {
      monster.restTicks--;
    } else {
      prey = nearestPrey(monster, monster.species.sight);
    }
    if (prey != null) {
      monster.heading = monster.angleTo(prey);
      attack(monster, prey);
    } else if (random.nextInt(40) == 0) {
      monster.heading = anyAngle();
    }
    float stride = monster.species.speed * SECONDS * (prey == null ? 0.5f : 1);
    float dx = (float) Math.cos(monster.heading) * stride;
    float dy = (float) Math.sin(monster.heading) * stride;
    if (Terrain.move(monster, dx, dy, Monster.RADIUS)) {
      monster.heading = anyAngle();
    }
  }

  private void attack(Monster monster, Fighter prey) {
    if (monster.species == Species.SPITTER) {
      Bolt bolt = bolts.add(new Bolt());
      bolt.x = monster.x;
      bolt.y = monster.y;
      bolt.stepX = (float) Math.cos(monster.heading) * Bolt.SPEED * SECONDS;
      bolt.stepY = (float) Math.sin(monster.heading) * Bolt.SPEED * SECONDS;
      monster.restTicks = 2 * Arena.TICKS_PER_SECOND;
    } else if (monster.isWithin(Monster.RADIUS + Fighter.RADIUS, prey)) {
      hurt.accept(prey, BITE_DAMAGE);
      monster.heading += (float) Math.PI;
      monster.restTicks = Arena.TICKS_PER_SECOND * 3 / 4;
    }
  }

  private void fly(Bolt bolt) {
    boolean blocked = Terrain.move(bolt, bolt.stepX, bolt.stepY, Bolt.RADIUS);
    Fighter struck = nearestPrey(bolt, Bolt.RADIUS + Fighter.RADIUS);
    if (struck != null) {
      hurt.accept(struck, BOLT_DAMAGE);
    }
    if (blocked || struck != null || --bolt.ticksLeft == 0) {
      bolt.remove();
    }
  }

  /** Monsters spare a player who has lost their link, such as while the server restarts. */
  private @Nullable Fighter nearestPrey(Body hunter, float range) {
    Fighter nearest = null;
    float least = range * range;
    for (Fighter fighter : fighters) {
      float distance = hunter.squaredDistanceTo(fighter);
      if (distance < least && fighter.alive && fighter.seat().isConnected()) {
        nearest = fighter;
        least = distance;
      }
    }
    return nearest;
  }

  private float anyAngle() {
    return random.nextFloat((float) (2 * Math.PI));
  }
}
