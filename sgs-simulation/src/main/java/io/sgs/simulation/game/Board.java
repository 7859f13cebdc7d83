package io.sgs.simulation.game;

import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Position;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Synced;
import io.sgs.simulation.seed.Dice;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An arena's entities. It works out each seat's view by itself, from the rules in
 * docs/reference/rooms.md.
 */
final class Board implements Serializable {
  private static final long serialVersionUID = 1;

  /** An entity with no position. Flags and pawns take over one another's indexes. */
  static final class Flag extends Entity {
    private static final long serialVersionUID = 1;

    @Synced boolean raised;
  }

  private final Entities<Pawn> pawns;
  private final Entities<Flag> flags;
  private final double radius;

  /** The pawn that each player follows. A spectator has none, and looks at the origin. */
  private final Map<String, Pawn> followed = new TreeMap<>();

  Board(Entities<Pawn> pawns, Entities<Flag> flags, Dice dice) {
    this.pawns = pawns;
    this.flags = flags;
    this.radius = dice.pick(List.of(5.0, 12.0, Double.POSITIVE_INFINITY));
    // The largest crowd overfills a packet, and is searched through the room's grid.
    for (int left = dice.pick(List.of(2, 2, 20, 140)); left > 0; left--) {
      pawns.add(new Pawn()).jump(dice);
    }
  }

  void join(Seat seat) {
    if (seat.isSpectator()) {
      seat.lookAt(new Position(0, 0, 0), radius);
    } else {
      Pawn pawn = pawns.add(new Pawn(), seat);
      followed.put(seat.player(), pawn);
      seat.follow(pawn, radius);
    }
  }

  void leave(Seat seat) {
    followed.remove(seat.player());
  }

  @Nullable Pawn pawnOf(Seat seat) {
    return followed.get(seat.player());
  }

  Pawn anyPawn(Dice dice) {
    List<Pawn> all = pawns.stream().toList();
    return all.isEmpty() ? pawns.add(new Pawn()) : dice.pick(all);
  }

  void change(Dice dice, List<Seat> seats) {
    double share = dice.pick(List.of(0.0, 0.05, 0.05, 0.3, 1.0));
    for (Pawn pawn : pawns) {
      if (dice.chance(share)) {
        pawn.change(dice);
      }
    }
    Pawn pawn = anyPawn(dice);
    boolean loose = !followed.containsValue(pawn);
    switch (dice.below(10)) {
      case 0 -> pawns.add(new Pawn()).jump(dice);
      case 1 -> flags.add(new Flag()).raised = dice.chance(0.5);
      case 2 -> flags.forEach(Entity::remove);
      case 3 -> seats.forEach(seat -> seat.setTeam(dice.below(3)));
      case 4, 5 -> {
        if (loose) {
          pawn.setOwner(seats.isEmpty() || dice.chance(0.3) ? null : dice.pick(seats));
        }
      }
      case 6 -> {
        if (loose) {
          pawn.remove();
        }
      }
      default -> {}
    }
  }

  boolean isInView(Seat seat, Pawn pawn) {
    Pawn center = pawnOf(seat);
    double dx = pawn.x - (center == null ? 0 : center.x);
    double dy = pawn.y - (center == null ? 0 : center.y);
    return dx * dx + dy * dy <= radius * radius && (!pawn.hidden || pawn.owner() == seat);
  }

  /** All of a seat's view but the room's own fields. */
  Map<Integer, String> viewOf(Seat seat) {
    var view = new HashMap<Integer, String>();
    Pawn center = pawnOf(seat);
    view.put(
        1,
        "Seat followed="
            + (center == null ? 0 : center.id())
            + (" spectator=" + seat.isSpectator() + " team=" + seat.team()));
    flags.forEach(flag -> view.put(flag.id(), "Flag raised=" + flag.raised));
    for (Pawn pawn : pawns) {
      if (isInView(seat, pawn)) {
        view.put(pawn.id(), pawn.shownTo(seat));
      }
    }
    return view;
  }
}
