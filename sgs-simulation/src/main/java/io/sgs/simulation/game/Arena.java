package io.sgs.simulation.game;

import static java.util.Objects.requireNonNull;

import io.sgs.app.Task;
import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Sends;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.RoomOp;
import io.sgs.simulation.history.RoomTick;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.time.Timeline;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The simulated room, which notes each tick in the history. It hands back the items that {@link
 * Arenas} sends it. Once faults stop it stands still, so that its clients can catch up.
 */
@Sends(Arena.Shout.class)
final class Arena extends Room<Arena.Input> {
  private static final long serialVersionUID = 1;

  /** The server closes a room whose tick has not ended after about 4 s. */
  private static final long INJECTED_HANG_NANOS = 4500 * Timeline.MILLISECOND;

  /** A tick that lasts this long is near enough to that limit to excuse the room's closing. */
  private static final long NEAR_LIMIT_NANOS = 3500 * Timeline.MILLISECOND;

  record Input(int connection, int serial, @Range(min = -1, max = 1) float dy) {}

  record Shout(long run, long id) {}

  private record Shouted(long id, Predicate<Seat> hearers) {}

  private final Entities<Pawn> pawns = entities(Pawn.class);
  private final Entities<Board.Flag> flags = entities(Board.Flag.class);
  private final Board board;
  private final List<Integer> items = new ArrayList<>();

  /** Clients are sent this, so that the checker knows which copy of the room a packet is from. */
  @Synced long run;

  private transient @Nullable RoomTick noted;
  private transient long readInStep;
  private transient int copiedFor;

  Arena(Dice dice) {
    super(dice.pick(List.of(5, 20, 60)));
    board = new Board(pawns, flags, dice);
  }

  @Override
  protected void joined(Seat seat) {
    board.join(seat);
    if (!seat.isSpectator()) {
      received(seat.details(Arenas.Parcel.class));
    }
  }

  @Override
  protected void left(Seat seat) {
    board.leave(seat);
  }

  @Override
  protected void received(Object message) {
    var parcel = (Arenas.Parcel) message;
    did(new RoomOp.Handle(parcel.id()));
    items.addAll(parcel.items());
    if (parcel.poisoned() && !Workload.current().faults.haveStopped()) {
      throw mishap();
    }
  }

  @Override
  protected void taskFailed(@Nullable Task task, String reason) {
    var handBack = (Arenas.HandBack) requireNonNull(task);
    did(new RoomOp.HearOfFailure(handBack.id()));
    items.addAll(handBack.items());
  }

  @Override
  protected boolean canSee(Seat seat, Entity entity) {
    return !(entity instanceof Pawn pawn && pawn.hidden) || entity.owner() == seat;
  }

  @Override
  protected void tick(Tick tick) {
    Workload workload = Workload.current();
    RoomTick note = note();
    seats().forEach(this::useInput);
    long startedNanos = workload.timeline.nanoTime();
    List<Shouted> shouts;
    try {
      shouts = workload.faults.haveStopped() ? List.of() : play(workload);
    } finally {
      // Steps nest, so a tick also hangs when a step that it lets run does.
      if (workload.timeline.nanoTime() - startedNanos >= NEAR_LIMIT_NANOS) {
        note.ops().add(new RoomOp.Hang());
      }
    }
    for (Seat seat : seats()) {
      Map<Integer, String> view = board.viewOf(seat);
      view.put(0, "Arena run=" + run);
      List<Long> heard =
          shouts.stream().filter(shout -> shout.hearers.test(seat)).map(Shouted::id).toList();
      note.ops().add(new RoomOp.Show(seat.player(), view, heard));
    }
    if (workload.areRoomsClosing()) {
      close();
    }
  }

  @Override
  protected void closing() {
    handBack(items.size());
    did(new RoomOp.Close());
  }

  private void useInput(Seat seat) {
    Input input = inputOf(seat);
    if (input != null) {
      did(new RoomOp.UseInput(seat.player(), input.connection, input.serial));
      requireNonNull(board.pawnOf(seat)).y += input.dy;
    }
  }

  private List<Shouted> play(Workload workload) {
    Dice dice = workload.dice;
    if (workload.faults.strikes(Fault.SLOW_TICK)) {
      workload.timeline.pass(dice.spread(Timeline.MILLISECOND, 200 * Timeline.MILLISECOND));
    }
    var shouts = new ArrayList<Shouted>();
    while (dice.chance(0.2)) {
      shouts.add(shout(dice, workload.recorder.newId()));
    }
    board.change(dice, List.copyOf(seats()));
    while (dice.chance(items.isEmpty() ? 0.03 : 0.15)) {
      handBack(Math.min(1, items.size()));
    }
    if (dice.chance(0.002)) {
      close();
    }
    workload.timeline.interleave();
    if (workload.faults.strikes(Fault.HUNG_TICK)) {
      workload.timeline.pass(INJECTED_HANG_NANOS);
    }
    if (workload.faults.strikes(Fault.ROOM_EXCEPTION)) {
      throw mishap();
    }
    return shouts;
  }

  private Shouted shout(Dice dice, long id) {
    var event = new Shout(run, id);
    if (seats().isEmpty() || dice.chance(0.3)) {
      send(event);
      return new Shouted(id, seat -> true);
    } else if (dice.chance(0.5)) {
      Seat hearer = dice.pick(List.copyOf(seats()));
      sendTo(hearer, event);
      return new Shouted(id, seat -> seat == hearer);
    }
    Pawn pawn = board.anyPawn(dice);
    sendAbout(pawn, event);
    return new Shouted(id, seat -> board.isInView(seat, pawn));
  }

  private void handBack(int count) {
    Workload workload = Workload.current();
    List<Integer> given = items.subList(0, count);
    long id = workload.recorder.newId();
    commit(new Arenas.HandBack(handle(), id, List.copyOf(given), workload.dice.nextSeed()));
    given.clear();
    did(new RoomOp.Commit(id));
  }

  private Mishap mishap() {
    did(new RoomOp.Throw());
    return new Mishap(false);
  }

  private void did(RoomOp op) {
    note().ops().add(op);
  }

  /** Any callback may be the first of its tick. */
  private RoomTick note() {
    long number = currentTick().number();
    if (noted == null || noted.number() != number) {
      Recorder recorder = Workload.current().recorder;
      long previousRun = run;
      // A stored room is read in the step of its first tick, and a reload's copy in an earlier one.
      if (noted == null && readInStep == Workload.current().timeline.currentStep()) {
        run = recorder.newId();
        copiedFor = 0;
      }
      noted = new RoomTick(handle().id(), run, number, previousRun, copiedFor, new ArrayList<>());
      recorder.note(new Entry.Ticked(noted));
    }
    return noted;
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    readInStep = Workload.current().timeline.currentStep();
    copiedFor = Workload.current().recorder.build();
  }
}
