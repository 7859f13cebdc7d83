package io.sgs.launcher.everytype;

import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Sends;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import org.jspecify.annotations.Nullable;

/** Copies each input into an entity, its own fields and an event. */
@Sends({EchoRoom.Heard.class, EchoRoom.State.class})
public final class EchoRoom extends Room<EchoRoom.Move> {
  private static final long serialVersionUID = 1;

  enum Kind {
    WALK,
    FAST_RUN
  }

  record Move(
      @Range(min = -1, max = 1) float dx,
      double far,
      byte small,
      long large,
      boolean jump,
      Kind kind) {}

  record Heard(String text, short small, @Nullable Kind gait) {}

  record State() {}

  static final class Walker extends Entity {
    private static final long serialVersionUID = 1;

    @Synced(step = 0.25)
    float x;

    @Synced(step = 0.5)
    double far;

    @Synced boolean jump;
    @Synced String tag = "";
    @Synced Kind kind = Kind.WALK;

    @Synced(to = Synced.To.OWNER)
    Kind secret = Kind.WALK;
  }

  private final Entities<Walker> walkers = entities(Walker.class);
  @Synced long large;

  @Override
  protected void joined(Seat seat) {
    walkers.add(new Walker(), seat).tag = seat.player();
  }

  @Override
  protected void tick(Tick tick) {
    for (Walker walker : walkers) {
      Move move = inputOf(walker.owner());
      if (move != null) {
        walker.x = move.dx();
        walker.far = move.far();
        walker.jump = move.jump();
        walker.kind = move.kind();
        large = move.large();
        send(new Heard("é", move.small(), null));
      }
    }
  }
}
