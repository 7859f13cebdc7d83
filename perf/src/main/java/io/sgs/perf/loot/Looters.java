package io.sgs.perf.loot;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.sgs.perf.process.LoadFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The players of {@link LootGame}, whose frames run on one thread of their own. Thread-safe. Each
 * question throws {@link LoadFailure} once any player has seen a fault.
 */
public final class Looters implements AutoCloseable {
  public static final int PER_MATCH = Vault.PLAYERS;

  private static final int FRAME_MILLIS = 10;

  /**
   * What players saw in some period.
   *
   * @param longestGapMillis from a tick that a player saw until the next, or the end of the match
   * @param rewinds one for each player who was told of one
   */
  public record Disruption(double longestGapMillis, int rewinds) {}

  private final ScheduledExecutorService frames =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("looters").setDaemon(true).build());

  // This object's lock guards the rest.
  final ItemMoves moves = new ItemMoves();
  private final List<Looter> players = new ArrayList<>();
  private boolean queueing = true;
  private long longestGapNanos;
  private int rewinds;
  private long seatsLeft;
  private @Nullable String fault;

  /** Logs players in, at each of the ports in turn, and has them play. */
  public synchronized void start(int count, List<Integer> ports) {
    for (int number = 0; number < count; number++) {
      players.add(new Looter(this, number));
      players.get(number).logIn(ports.get(number % ports.size()));
    }
    var unused = frames.scheduleAtFixedRate(this::frame, 0, FRAME_MILLIS, TimeUnit.MILLISECONDS);
  }

  private synchronized void frame() {
    try {
      players.forEach(player -> player.frame(System.nanoTime(), queueing));
    } catch (RuntimeException failure) {
      fault("A player's client failed: " + failure);
    }
  }

  synchronized void sawGap(long gapNanos) {
    longestGapNanos = Math.max(longestGapNanos, gapNanos);
  }

  synchronized void sawRewind() {
    rewinds++;
  }

  synchronized void leftMatch() {
    seatsLeft++;
  }

  synchronized void fault(String what) {
    fault = fault == null ? what : fault;
  }

  private synchronized List<Looter> checkedPlayers() {
    if (fault != null) {
      throw new LoadFailure("The matches went wrong. " + fault);
    }
    return players;
  }

  /** Describes each player who has seen no tick of their own match since a {@code nanoTime}. */
  public synchronized List<String> waitingSince(long nanos) {
    return checkedPlayers().stream()
        .filter(player -> !player.hasSeenTickSince(nanos))
        .map(Looter::toString)
        .toList();
  }

  /** Returns what players have seen since the last call. */
  public synchronized Disruption takeDisruption() {
    var seen = new Disruption(longestGapNanos / 1e6, rewinds);
    longestGapNanos = 0;
    rewinds = 0;
    return seen;
  }

  public synchronized long matchesEnded() {
    return seatsLeft / PER_MATCH;
  }

  public synchronized long itemMoves() {
    return moves.count() - items();
  }

  public synchronized int items() {
    return players.size() * Bag.FIRST_ITEMS;
  }

  public synchronized void stopQueueing() {
    queueing = false;
  }

  /** Whether nobody plays, and too few are queued for another match. */
  public synchronized boolean haveFinished() {
    return count(Looter.State.SEATED) == 0 && count(Looter.State.QUEUED) < PER_MATCH;
  }

  private synchronized long count(Looter.State state) {
    return checkedPlayers().stream().filter(player -> player.state() == state).count();
  }

  /** Has each player ask what the store holds of them. */
  public synchronized void look() {
    players.forEach(Looter::look);
  }

  public synchronized boolean haveLooked() {
    return checkedPlayers().stream().map(Looter::standing).allMatch(Objects::nonNull);
  }

  /** Checks the store's bags, tickets and seats against what the players were told. */
  public synchronized void audit() {
    var stored = new ArrayList<Item>();
    for (Looter player : players) {
      Messages.Standing standing = requireNonNull(player.standing());
      if (standing.seated() || standing.queued() != (player.state() == Looter.State.QUEUED)) {
        fault("%s, and the store has %s.".formatted(player, standing));
      }
      stored.addAll(standing.bag());
    }
    moves.audit(stored, items()).ifPresent(this::fault);
    checkedPlayers();
  }

  @Override
  public synchronized void close() {
    frames.shutdownNow();
    players.forEach(Looter::close);
  }
}
