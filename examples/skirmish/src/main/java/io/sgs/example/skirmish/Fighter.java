package io.sgs.example.skirmish;

import io.sgs.rooms.Seat;
import io.sgs.rooms.Synced;
import java.util.Objects;

/** A player's figure. */
public final class Fighter extends Body {
  private static final long serialVersionUID = 1;

  public static final float RADIUS = 0.6f;
  public static final float SPEED = 7;
  public static final int FULL_HEALTH = 100;
  public static final int RELOAD_TICKS = 4;
  public static final int RESPAWN_TICKS = 3 * Arena.TICKS_PER_SECOND;

  @Synced(step = 0.02, period = 2 * Math.PI)
  public float aim;

  /** The display name that the player had when they took their seat. */
  @Synced public String name = "";

  /** The fighter's team, as clients see it. */
  @Synced public int side;

  @Synced public boolean alive;

  /** Opponents cannot tell who is nearly down. */
  @Synced(to = Synced.To.TEAM)
  public int health;

  /** Ticks until the next shot. The owner's client predicts it, to show a shot at once. */
  @Synced(to = Synced.To.OWNER)
  public int reload;

  /** Ticks until a fighter who is down comes back. */
  @Synced(to = Synced.To.OWNER)
  public int respawn;

  /**
   * Applies one input, and returns whether it fires a shot. This changes only the fighter, so a
   * client can predict with it.
   */
  public boolean obey(Input input) {
    if (!alive) {
      return false;
    }
    float length = (float) Math.sqrt(input.dx() * input.dx() + input.dy() * input.dy());
    float stride = SPEED / Arena.TICKS_PER_SECOND / Math.max(1, length);
    Terrain.move(this, input.dx() * stride, input.dy() * stride, RADIUS);
    aim = input.aim();
    reload = Math.max(0, reload - 1);
    if (!input.fire() || reload > 0) {
      return false;
    }
    reload = RELOAD_TICKS;
    return true;
  }

  /** A fighter leaves the room with its seat, so it always has one. */
  Seat seat() {
    return Objects.requireNonNull(owner());
  }

  /** The id of the fighter's player. */
  String player() {
    return seat().player();
  }

  /** Puts the fighter at their team's end of the arena, in full health. */
  void spawn(float across) {
    x = side == Arena.ORANGE ? 16 : Terrain.SIZE - 16;
    y = Terrain.SIZE / 2 + across;
    health = FULL_HEALTH;
    alive = true;
    teleported();
  }
}
