package io.sgs.testkit.rooms;

import io.sgs.app.Task;
import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Sends;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import java.io.Serializable;

/** A room with one of everything. A test changes it by sending it an {@link Order}. */
@Sends({Yard.Said.class})
final class Yard extends Room<Yard.Input> {
  record Input(@Range(min = -1, max = 1) float dx, boolean take) {}

  record Said(String text, int number) {}

  record Score(int taken) {}

  /** Runs inside the room. */
  interface Order extends Serializable {
    void carryOut(Yard yard);
  }

  enum Mood {
    CALM,
    ANGRY
  }

  static final class Walker extends Entity {
    @Synced(step = 0.01)
    float x;

    @Synced(step = 0.01)
    float y;

    @Synced String name = "";
    @Synced Mood mood = Mood.CALM;

    @Synced(to = Synced.To.TEAM)
    int plan;

    @Synced(to = Synced.To.OWNER)
    int secret;

    boolean hidden;

    void move(Input input) {
      x += input.dx() * 0.25f;
    }
  }

  static final class Gem extends Entity {
    @Synced int x;
    @Synced int y;
  }

  final Entities<Walker> walkers = entities(Walker.class);
  final Entities<Gem> gems = entities(Gem.class);
  @Synced int taken;
  Order eachTick;

  @Override
  protected void joined(Seat seat) {
    if (!seat.isSpectator()) {
      Walker walker = walkers.add(new Walker(), seat);
      walker.name = seat.player();
      seat.follow(walker, 10);
    }
  }

  @Override
  protected void left(Seat seat) {
    log("left " + seat.player());
  }

  @Override
  protected void received(Object message) {
    if (message instanceof Order order) {
      order.carryOut(this);
    }
  }

  @Override
  protected void taskFailed(Task task, String reason) {
    log("failed " + reason);
  }

  @Override
  protected boolean canSee(Seat seat, Entity entity) {
    return !(entity instanceof Walker walker && walker.hidden);
  }

  @Override
  protected void tick(Tick tick) {
    for (Walker walker : walkers) {
      Input input = inputOf(walker.owner());
      if (input != null) {
        walker.move(input);
        if (input.take()) {
          gems.stream().findFirst().ifPresent(gem -> take(gem, walker));
        }
      }
    }
    if (eachTick != null) {
      eachTick.carryOut(this);
    }
  }

  private void take(Gem gem, Walker walker) {
    gem.remove();
    taken++;
    log(walker.name + " took a gem");
  }

  Gem addGem(int x, int y) {
    Gem gem = gems.add(new Gem());
    gem.x = x;
    gem.y = y;
    return gem;
  }

  Walker walkerOf(String player) {
    return walkers.ownedBy(seatOf(player));
  }

  void log(String line) {
    commit(new YardGame.Log(line));
  }

  // A test's orders are in another class, and so reach the protected methods through these.

  void commitTask(Task task) {
    commit(task);
  }

  void say(String to, Entity about, Said event) {
    if (to != null) {
      sendTo(seatOf(to), event);
    } else if (about != null) {
      sendAbout(about, event);
    } else {
      send(event);
    }
  }

  void end() {
    close();
  }

  void dismiss(String player) {
    dismiss(seatOf(player));
  }
}
