package io.sgs.perf.rooms;

import static io.sgs.example.skirmish.Terrain.PILLAR_RADIUS;
import static io.sgs.example.skirmish.Terrain.PILLAR_SPACING;
import static io.sgs.example.skirmish.Terrain.SIZE;

import io.sgs.example.skirmish.Arena;
import io.sgs.example.skirmish.Fighter;
import io.sgs.example.skirmish.Monster;
import io.sgs.perf.rooms.DurableGame.Controls;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Skirmish's fighters, monsters and bolts as plain objects, since its own classes run only in a
 * room. Loot, events, views and lag compensation are left out, which only saves this side work.
 */
final class PlainSkirmish implements Serializable {
  private static final long serialVersionUID = 1;
  private static final float SECONDS = 1f / Arena.TICKS_PER_SECOND;

  /** What a body is. A monster's health is the shots that it takes, and a bolt's is its ticks. */
  private enum Kind {
    SLIME(2.5f, 7, 2, Monster.RADIUS),
    BAT(5, 6, 1, Monster.RADIUS),
    SPITTER(1.5f, 12, 3, Monster.RADIUS),
    BOLT(7, 0.25f + Fighter.RADIUS, 40, 0.25f),
    FIGHTER(Fighter.SPEED, 14, Fighter.FULL_HEALTH, Fighter.RADIUS);

    final float stride;
    final float sight;
    final int health;
    final float radius;

    Kind(float speed, float sight, int health, float radius) {
      this.stride = speed * SECONDS;
      this.sight = sight;
      this.health = health;
      this.radius = radius;
    }
  }

  private static final class Body implements Serializable {
    private static final long serialVersionUID = 1;

    final Kind kind;
    float x;
    float y;
    float heading;
    int health;
    int restTicks; // The ticks until it attacks again, or until a fighter who is down comes back.

    Body(Kind kind, float x, float y, float heading) {
      this.kind = kind;
      this.x = x;
      this.y = y;
      this.heading = heading;
      this.health = kind.health;
    }
  }

  private final List<Body> fighters = new ArrayList<>();
  private final List<Body> monsters = new ArrayList<>();
  private final List<Body> bolts = new ArrayList<>();

  void addFighter() {
    fighters.add(spawn(fighters.size()));
  }

  private static Body spawn(int seat) {
    return new Body(Kind.FIGHTER, seat % 2 == 0 ? 16 : SIZE - 16, SIZE / 2 + between(-4, 4), 0);
  }

  void tick(List<Controls> inputs) {
    for (int seat = 0; seat < fighters.size(); seat++) {
      play(seat, inputs.get(seat));
    }
    monsters.removeIf(monster -> monster.health <= 0);
    for (int missing = Arena.MONSTERS - monsters.size(); missing > 0; missing--) {
      Kind kind = Kind.values()[Math.max(0, ThreadLocalRandom.current().nextInt(4) - 1)];
      var monster = new Body(kind, between(1, SIZE - 1), between(1, SIZE - 1), anyAngle());
      if (nearestFighter(monster, 12) == null) {
        monsters.add(monster);
      }
    }
    monsters.forEach(this::act);
    bolts.removeIf(bolt -> !fly(bolt));
  }

  private void play(int seat, Controls input) {
    Body fighter = fighters.get(seat);
    fighter.restTicks = Math.max(0, fighter.restTicks - 1);
    if (fighter.health > 0) {
      move(fighter, input.dx * fighter.kind.stride, input.dy * fighter.kind.stride);
      fighter.heading = input.aim;
      if (input.fire && fighter.restTicks == 0) {
        fighter.restTicks = Fighter.RELOAD_TICKS;
        shoot(seat, fighter);
      }
    } else if (fighter.restTicks == 0) {
      fighters.set(seat, spawn(seat));
    }
  }

  private void shoot(int seat, Body shooter) {
    List<Body> targets = new ArrayList<>(monsters);
    for (int other = 1 - seat % 2; other < fighters.size(); other += 2) {
      targets.add(fighters.get(other));
    }
    double dx = Math.cos(shooter.heading);
    double dy = Math.sin(shooter.heading);
    Body struck = null;
    double least = shooter.kind.sight;
    for (Body target : targets) {
      double along = (target.x - shooter.x) * dx + (target.y - shooter.y) * dy;
      double aside = (target.x - shooter.x) * dy - (target.y - shooter.y) * dx;
      if (target.health > 0 && along > 0 && along < least && Math.abs(aside) < target.kind.radius) {
        struck = target;
        least = along;
      }
    }
    if (struck != null) {
      hurt(struck, struck.kind == Kind.FIGHTER ? 20 : 1);
    }
  }

  private void act(Body monster) {
    monster.restTicks = Math.max(0, monster.restTicks - 1);
    Body prey = monster.restTicks > 0 ? null : nearestFighter(monster, monster.kind.sight);
    if (prey != null) {
      monster.heading = (float) Math.atan2(prey.y - monster.y, prey.x - monster.x);
      if (monster.kind == Kind.SPITTER) {
        bolts.add(new Body(Kind.BOLT, monster.x, monster.y, monster.heading));
        monster.restTicks = 40;
      } else if (nearestFighter(monster, Monster.RADIUS + Fighter.RADIUS) != null) {
        hurt(prey, 8);
        monster.heading += (float) Math.PI;
        monster.restTicks = 15;
      }
    } else if (ThreadLocalRandom.current().nextInt(40) == 0) {
      monster.heading = anyAngle();
    }
    if (advance(monster, prey == null ? 0.5f : 1)) {
      monster.heading = anyAngle();
    }
  }

  /** Returns whether the bolt flies on. */
  private boolean fly(Body bolt) {
    boolean blocked = advance(bolt, 1);
    Body struck = nearestFighter(bolt, bolt.kind.sight);
    if (struck != null) {
      hurt(struck, 12);
    }
    return !blocked && struck == null && --bolt.health > 0;
  }

  private static void hurt(Body victim, int damage) {
    victim.health -= damage;
    if (victim.health <= 0) {
      victim.restTicks = Fighter.RESPAWN_TICKS;
    }
  }

  private @Nullable Body nearestFighter(Body hunter, float range) {
    Body nearest = null;
    float least = range * range;
    for (Body fighter : fighters) {
      float dx = fighter.x - hunter.x;
      float dy = fighter.y - hunter.y;
      if (fighter.health > 0 && dx * dx + dy * dy < least) {
        nearest = fighter;
        least = dx * dx + dy * dy;
      }
    }
    return nearest;
  }

  private static boolean advance(Body body, float pace) {
    float stride = pace * body.kind.stride;
    return move(
        body, (float) Math.cos(body.heading) * stride, (float) Math.sin(body.heading) * stride);
  }

  /** Returns whether the body touched a wall or a pillar. */
  private static boolean move(Body body, float dx, float dy) {
    float radius = body.kind.radius;
    float wantedX = body.x + dx;
    float wantedY = body.y + dy;
    body.x = Math.max(radius, Math.min(SIZE - radius, wantedX));
    body.y = Math.max(radius, Math.min(SIZE - radius, wantedY));
    float outX = body.x % PILLAR_SPACING - PILLAR_SPACING / 2;
    float outY = body.y % PILLAR_SPACING - PILLAR_SPACING / 2;
    float distance = (float) Math.sqrt(outX * outX + outY * outY);
    float overlap = PILLAR_RADIUS + radius - distance;
    if (overlap > 0 && distance > 0) {
      body.x += outX / distance * overlap;
      body.y += outY / distance * overlap;
    }
    return body.x != wantedX || body.y != wantedY;
  }

  /** Returns the tick's number, and then each body's health and its place in hundredths. */
  ByteBuffer state(int tick) {
    int bodies = fighters.size() + monsters.size() + bolts.size();
    ByteBuffer state = ByteBuffer.allocate(Integer.BYTES + 5 * bodies).putInt(tick);
    for (List<Body> group : List.of(fighters, monsters, bolts)) {
      for (Body body : group) {
        state.put((byte) body.health);
        state.putShort((short) (100 * body.x)).putShort((short) (100 * body.y));
      }
    }
    return state.flip();
  }

  private static float anyAngle() {
    return between(0, (float) (2 * Math.PI));
  }

  private static float between(float least, float most) {
    return ThreadLocalRandom.current().nextFloat(least, most);
  }
}
