package io.sgs.simulation.game;

import io.sgs.rooms.Entity;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Synced;
import io.sgs.simulation.seed.Dice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entity with a position, and with fields for each audience. */
final class Pawn extends Entity {
  private static final long serialVersionUID = 1;

  /** Positions are multiples of this, so a client decodes exactly the server's numbers. */
  static final double STEP = 0.25;

  enum Mood {
    CALM,
    ANGRY
  }

  @Synced(step = STEP)
  double x;

  @Synced(step = STEP)
  double y;

  @Synced String label = "";
  @Synced @Nullable Mood mood;

  @Synced(to = Synced.To.TEAM)
  long plan;

  @Synced(to = Synced.To.OWNER)
  String secret = "";

  /** Only its owner sees a hidden pawn. */
  boolean hidden;

  /** The team that was set, or 0 for its owner's. */
  private int side;

  void jump(Dice dice) {
    x = STEP * dice.between(-60, 60);
    y = STEP * dice.between(-60, 60);
    teleported();
  }

  /** Values often return to earlier ones, which is where a wrong baseline would go unnoticed. */
  void change(Dice dice) {
    switch (dice.below(12)) {
      case 0 -> label = "é".repeat(dice.pick(List.of(0, 1, 40, 150)));
      case 1 -> mood = dice.chance(0.3) ? null : dice.pick(List.of(Mood.values()));
      case 2 -> plan = dice.pick(List.of(0L, 1L, -(1L << 50), 1L << 50));
      case 3 -> secret = dice.pick(List.of("", "a", "b"));
      case 4 -> hidden = dice.chance(0.3);
      case 5 -> {
        side = dice.below(3);
        setTeam(side);
      }
      case 6 -> jump(dice);
      default -> x += STEP * dice.between(-4, 4);
    }
  }

  /** Describes the pawn as the seat's client should decode it. */
  String shownTo(Seat seat) {
    Seat owner = owner();
    boolean owned = owner == seat;
    int team = side != 0 || owner == null ? side : owner.team();
    boolean ally = owned || (team != 0 && team == seat.team());
    return (owned ? "own Pawn" : "Pawn")
        + (" label=" + label + " mood=" + mood)
        + (" plan=" + (ally ? plan : 0) + " secret=" + (owned ? secret : ""))
        + (" x=" + x + " y=" + y);
  }
}
