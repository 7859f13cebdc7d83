package io.sgs.acceptance.kept;

import io.sgs.app.ResourceUnavailableException;
import io.sgs.app.Task;
import io.sgs.rooms.ClosedRoom;
import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Position;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.RoomListener;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * The fair's room. It notes each callback, and reports its whole state when a rider is dismissed.
 */
final class Carousel extends Room<Carousel.Input> {
  /** On this message the room commits its tasks, which makes it store a checkpoint. */
  static final String START = "start";

  static final String DISMISSED = "fair/ivy";

  /** Gets a permit whenever a listener is told that its room has ended. */
  static final Semaphore ended = new Semaphore(0);

  record Input(@Range(min = 0, max = 1) int push) {}

  record Pass(int team) implements Serializable {}

  static final class Horse extends Entity {
    @Synced(step = 0.01)
    float x;

    @Synced(step = 0.01)
    float y;

    @Synced String colour = "";
  }

  private final Entities<Horse> horses = entities(Horse.class);
  private final List<String> log = new ArrayList<>();
  private final boolean breaksAsItCloses;
  private long lastTick = -1;
  private boolean reportIsDue;

  Carousel(boolean breaksAsItCloses) {
    super(30);
    this.breaksAsItCloses = breaksAsItCloses;
    horses.add(new Horse()).remove();
    horses.add(new Horse()).colour = "grey";
  }

  @Override
  protected void opened() {
    log.add("opened");
  }

  @Override
  protected void joined(Seat seat) {
    log.add("+" + seat.player());
    if (seat.isSpectator()) {
      seat.lookAt(new Position(100, 0), 5);
    } else {
      Horse horse = horses.add(new Horse(), seat);
      seat.setTeam(seat.details(Pass.class).team);
      horse.setTeam(seat.team());
      horse.colour = "red";
      horse.x = 50f * seat.team();
      seat.follow(horse, 10);
    }
  }

  @Override
  protected void left(Seat seat) {
    log.add("-" + seat.player());
    reportIsDue |= seat.player().equals(DISMISSED);
  }

  @Override
  protected void received(Object message) {
    log.add(message.toString());
    if (message.equals(START)) {
      commit(new Misfire());
      commit(new Announcement("the carousel started"));
      dismiss(seatOf(DISMISSED));
    }
  }

  @Override
  protected void taskFailed(Task task, String reason) {
    log.add(task + " failed");
  }

  @Override
  protected void tick(Tick tick) {
    if (lastTick >= 0 && tick.number() != lastTick + 1) {
      log.add("tick " + tick.number() + " followed " + lastTick);
    }
    lastTick = tick.number();
    if (reportIsDue) {
      reportIsDue = false;
      commit(new Announcement("%s %s %s".formatted(log, describeSeats(), describeHorses())));
    }
  }

  private List<String> describeSeats() {
    return seats().stream()
        .map(seat -> seat.player() + (seat.isSpectator() ? " watches" : " in " + seat.team()))
        .toList();
  }

  private List<String> describeHorses() {
    return horses.stream()
        .map(
            horse ->
                "%s at %s of %s in %s"
                    .formatted(horse.colour, horse.x, ownerOf(horse), horse.team()))
        .toList();
  }

  private static String ownerOf(Horse horse) {
    return horse.owner() == null ? "nobody" : horse.owner().player();
  }

  /** A room that keeps failing here is ended with the message that closes it still unhandled. */
  @Override
  protected void closing() {
    if (breaksAsItCloses) {
      throw new IllegalStateException("This room fails on purpose.");
    }
  }

  record Misfire() implements Task, Serializable {
    @Override
    public void run() {
      throw new IllegalStateException("This task fails on purpose.");
    }
  }

  /** Waits until the world is kept, and so holds up the room's later tasks. */
  record Announcement(String text) implements Task, Serializable {
    @Override
    public void run() {
      if (Chores.held) {
        throw new ResourceUnavailableException("Held until the world is kept.");
      }
      Museum.announce(text);
    }
  }

  record Attendant(String ride) implements RoomListener {
    @Override
    public void closed(ClosedRoom room) {
      ended.release();
      new Announcement(
              "the %s %s with %s, %s unhandled and %d horses"
                  .formatted(
                      ride,
                      room.failure() == null ? "closed" : "broke",
                      room.players(),
                      room.unhandledMessages(),
                      room.lastState(Carousel.class).horses.size()))
          .run();
    }
  }
}
