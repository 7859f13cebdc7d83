package io.sgs.example.skirmish;

import io.sgs.app.Task;
import io.sgs.rooms.Entities;
import io.sgs.rooms.Room;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Sends;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One match. It closes itself a few seconds after its time is up.
 *
 * <p>No item is ever destroyed. Loot leaves the floor only through {@link #stow}, which removes it
 * and commits it to a bag in the same tick.
 */
@Sends({Arena.Shot.class, Arena.Hurt.class, Arena.Slain.class, Arena.Downed.class})
public final class Arena extends Room<Input> {
  private static final long serialVersionUID = 1;

  public static final int TICKS_PER_SECOND = 20;
  public static final int PLAYERS = 4;
  public static final int MONSTERS = 56;
  public static final float VIEW_RADIUS = 20;
  public static final int ORANGE = 1;
  public static final int BLUE = 2;

  static final int RESULT_SECONDS = 6;
  static final int MOST_LOOT = 24;
  static final int POINTS_FOR_A_FIGHTER = 10;
  private static final float PICKUP_DISTANCE = 1.3f;

  /** A fighter fired. The target is 0 for a miss. */
  public record Shot(int shooter, float aim, float distance, int target) {}

  /** Tells a player of damage to their own fighter. */
  public record Hurt(int damage) {}

  /** A monster died here. */
  public record Slain(float x, float y, Monster.Species species) {}

  /** A fighter is down. The victor is empty if it was a monster. */
  public record Downed(String victim, String victor) {}

  /** The room's own fields, for a Java client. */
  public record Score(int orange, int blue, int secondsLeft) {}

  /** The details that every player's seat needs: the name that its fighter shows, and its team. */
  public record Entrant(String name, int side) implements Serializable {}

  /** A message that ends the match's time at once. */
  record TimeUp() implements Serializable {}

  final Entities<Fighter> fighters = entities(Fighter.class);
  final Entities<Monster> monsters = entities(Monster.class);
  final Entities<Bolt> bolts = entities(Bolt.class);
  final Entities<Loot> floor = entities(Loot.class);

  @Synced int orange;
  @Synced int blue;
  @Synced int secondsLeft;

  private final int monsterCount;
  private int seconds;
  private int itemsMade;

  /** A match that lasts for some seconds, with the usual number of monsters. */
  public Arena(int seconds) {
    this(seconds, MONSTERS);
  }

  Arena(int seconds, int monsterCount) {
    super(TICKS_PER_SECOND);
    this.seconds = seconds;
    this.monsterCount = monsterCount;
    secondsLeft = seconds;
  }

  @Override
  protected void joined(Seat seat) {
    if (seat.isSpectator()) {
      return;
    }
    Entrant entrant = seat.details(Entrant.class);
    seat.setTeam(entrant.side());
    Fighter fighter = fighters.add(new Fighter(), seat);
    fighter.name = entrant.name();
    fighter.side = seat.team();
    spawn(fighter);
    seat.follow(fighter, VIEW_RADIUS);
  }

  private List<String> playersOf(int side) {
    return fighters.stream().filter(fighter -> fighter.side == side).map(Fighter::player).toList();
  }

  @Override
  protected void tick(Tick tick) {
    long left = seconds - tick.elapsed().toSeconds();
    if (left <= 0 && secondsLeft > 0) {
      commit(new Outcome(handle().id(), orange, blue, playersOf(ORANGE), playersOf(BLUE)));
    }
    secondsLeft = (int) Math.max(0, left);
    if (left > 0) {
      fighters.forEach(this::play);
      new Horde(monsters, bolts, fighters, tick.random(), (prey, harm) -> hurt(prey, harm, null))
          .tick(monsterCount);
      floor.forEach(this::offer);
    } else if (left <= -RESULT_SECONDS) {
      close();
    }
  }

  private void play(Fighter fighter) {
    Input input = inputOf(fighter.seat());
    if (!fighter.alive) {
      if (--fighter.respawn == 0) {
        spawn(fighter);
      }
    } else if (input != null && fighter.obey(input)) {
      shoot(fighter);
    }
  }

  private void spawn(Fighter fighter) {
    fighter.spawn(currentTick().random().nextFloat(-4, 4));
  }

  private void shoot(Fighter shooter) {
    Rifle.Impact impact = Rifle.fire(shooter, fighters, monsters);
    Body target = impact.target();
    int targetId = target == null ? 0 : target.id();
    sendAbout(shooter, new Shot(shooter.id(), shooter.aim, (float) impact.distance(), targetId));
    if (target instanceof Fighter victim) {
      hurt(victim, Rifle.DAMAGE, shooter);
    } else if (target instanceof Monster monster && --monster.health == 0) {
      slay(monster, shooter);
    }
  }

  private void hurt(Fighter victim, int damage, @Nullable Fighter shooter) {
    victim.health = Math.max(0, victim.health - damage);
    sendTo(victim.seat(), new Hurt(damage));
    if (victim.health == 0) {
      victim.alive = false;
      victim.respawn = Fighter.RESPAWN_TICKS;
      send(new Downed(victim.name, shooter == null ? "" : shooter.name));
      if (shooter != null) {
        score(shooter, POINTS_FOR_A_FIGHTER);
      }
    }
  }

  private void slay(Monster monster, Fighter shooter) {
    monster.remove();
    sendAbout(monster, new Slain(monster.x, monster.y, monster.species));
    score(shooter, 1);
    int roll = currentTick().random().nextInt(60);
    if (roll < 20) {
      Item.Type kind = roll == 0 ? Item.Type.CROWN : roll < 6 ? Item.Type.GEM : Item.Type.COIN;
      itemsMade++;
      lay(new Item(handle().id() + "-" + itemsMade, kind), shooter.player(), monster).points =
          kind.points;
    }
  }

  private void score(Fighter fighter, int points) {
    if (fighter.side == ORANGE) {
      orange += points;
    } else {
      blue += points;
    }
  }

  /** Puts an item on the floor. If the floor is full, its oldest item goes to its claimant. */
  private Loot lay(Item item, String claimant, Body place) {
    if (floor.size() == MOST_LOOT) {
      Loot oldest = floor.iterator().next();
      stow(oldest, oldest.claimant);
    }
    Loot loot = floor.add(new Loot());
    loot.itemId = item.id();
    loot.kind = item.kind();
    loot.claimant = claimant;
    loot.x = place.x;
    loot.y = place.y;
    return loot;
  }

  private void offer(Loot loot) {
    if (loot.settleTicks > 0) {
      loot.settleTicks--;
      return;
    }
    for (Fighter fighter : fighters) {
      if (fighter.alive && fighter.isWithin(PICKUP_DISTANCE, loot)) {
        score(fighter, loot.points);
        fighter.health = Math.min(Fighter.FULL_HEALTH, fighter.health + 5 * loot.points);
        stow(loot, fighter.player());
        return;
      }
    }
  }

  private void stow(Loot loot, String player) {
    loot.remove();
    commit(new Bags.Stow(player, loot.item()));
  }

  @Override
  protected void received(Object message) {
    if (message instanceof Bags.Dropped dropped) {
      Seat seat = seatOf(dropped.player());
      Fighter fighter = seat == null ? null : fighters.ownedBy(seat);
      if (fighter == null) {
        commit(new Bags.Stow(dropped.player(), dropped.item()));
      } else {
        toss(dropped.item(), fighter);
      }
    } else if (message instanceof TimeUp) {
      seconds = (int) Math.min(seconds, currentTick().elapsed().toSeconds());
    }
  }

  /** The item lands ahead of the fighter, who would otherwise pick it straight up again. */
  private void toss(Item item, Fighter fighter) {
    Loot loot = lay(item, fighter.player(), fighter);
    loot.settleTicks = TICKS_PER_SECOND / 2;
    Terrain.move(loot, 2 * (float) Math.cos(fighter.aim), 2 * (float) Math.sin(fighter.aim), 0.5f);
  }

  /** An item that could not be put in a bag is on the floor again, in the middle of the arena. */
  @Override
  protected void taskFailed(@Nullable Task task, String reason) {
    if (task instanceof Bags.Stow stow) {
      var middle = new Loot();
      middle.x = Terrain.SIZE / 2;
      middle.y = Terrain.SIZE / 2;
      lay(stow.item(), stow.player(), middle);
    }
  }

  @Override
  protected void closing() {
    floor.forEach(loot -> stow(loot, loot.claimant));
    commit(new Result(handle().id(), orange, blue, itemsMade));
  }
}
