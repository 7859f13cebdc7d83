package io.sgs.simulation.game;

import static java.util.Objects.requireNonNull;

import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.seed.Layers;
import io.sgs.simulation.time.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One run's mix of moves. Stored game objects find it through their thread. */
public final class Workload implements AutoCloseable {
  private static final ThreadLocal<Workload> CURRENT = new ThreadLocal<>();

  private static final List<Consumer<Turn>> MOVES =
      List.of(
          Accounts::transfer,
          Accounts::audit,
          Bindings::moveToken,
          Bindings::countTokens,
          Bindings::writeNote,
          Bindings::walk,
          Tasks::schedule,
          Tasks::cancel,
          Errands::submit,
          Channels::join,
          Channels::broadcast,
          Channels::other,
          Whispers::send,
          Whispers::kick);

  final Recorder recorder;
  final Timeline timeline;
  final Dice dice;
  final Faults faults;
  final List<Consumer<Turn>> moves = new ArrayList<>();
  private final List<String> players;
  private boolean roomsClosing;

  /** Becomes this thread's workload until it is closed. */
  public Workload(Recorder recorder, Timeline timeline, Dice dice, Faults faults, Layers layers) {
    this.recorder = recorder;
    this.timeline = timeline;
    this.dice = dice;
    this.faults = faults;
    this.players = IntStream.range(0, dice.between(2, 6)).mapToObj(i -> "player" + i).toList();
    moves.add(Whispers::send);
    MOVES.forEach(move -> moves.addAll(Collections.nCopies(dice.pick(List.of(0, 1, 1, 4)), move)));
    if (layers.records()) {
      int share = 1 + moves.size() / 3;
      moves.addAll(Collections.nCopies(share, Mirrors::write));
      moves.addAll(Collections.nCopies(share, Mirrors::subscribe));
    }
    if (layers.rooms()) {
      moves.addAll(Collections.nCopies(1 + moves.size() / 2, Arenas::move));
    }
    CURRENT.set(this);
  }

  static Workload current() {
    return requireNonNull(CURRENT.get());
  }

  public List<String> players() {
    return players;
  }

  /** Has each room close itself at its next tick. */
  public void closeRooms() {
    roomsClosing = true;
  }

  boolean areRoomsClosing() {
    return roomsClosing;
  }

  /** An exception that is not retried, and that breaks no promise. */
  public static RuntimeException deliberateFailure() {
    return new Mishap(false);
  }

  /** Whether the game threw this on purpose. */
  public static boolean isDeliberate(Throwable failure) {
    return failure instanceof Mishap;
  }

  @Override
  public void close() {
    CURRENT.remove();
  }
}
