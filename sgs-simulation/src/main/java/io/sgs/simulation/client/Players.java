package io.sgs.simulation.client;

import io.sgs.engine.runtime.Stage;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.net.Connection;
import io.sgs.simulation.net.Port;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.seed.Layers;
import io.sgs.simulation.time.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps opening connections while faults last, some of them for players who are online already. */
public final class Players {
  private record Visit(String player, Client client) {}

  private final List<String> names;
  private final Supplier<Optional<Port>> server;

  private final Dice dice;
  private final Faults faults;
  private final Surroundings around;
  private final double resumingShare;
  private final double secondLoginChance;
  private final long thinkNanos;
  private final List<Visit> visits = new ArrayList<>();
  private int connections;

  public Players(
      List<String> names,
      Supplier<Optional<Port>> server,
      Timeline timeline,
      Dice dice,
      Faults faults,
      List<Entry> history,
      Layers layers) {
    this.names = names;
    this.server = server;

    this.dice = dice;
    this.faults = faults;

    // Quicker players would use up a run's steps before its rooms had ticked much.
    long quickestNanos = layers.rooms() ? 20 * Timeline.MILLISECOND : Timeline.MILLISECOND / 2;
    this.thinkNanos = dice.spread(quickestNanos, 300 * Timeline.MILLISECOND);
    this.around = new Surroundings(timeline, dice, faults, history, thinkNanos, layers);
    this.resumingShare = dice.pick(List.of(0.0, 0.5, 0.5, 0.9));
    this.secondLoginChance = dice.pick(List.of(0.0, 0.01, 0.05));
    timeline.start(this::arrive);
  }

  public void logInEach() {
    names.forEach(this::logIn);
  }

  public void sendFromEach() {
    visits.forEach(visit -> visit.client.send());
  }

  public void logOutEach() {
    visits.forEach(visit -> visit.client.logOut());
  }

  private long arrive() {
    if (faults.haveStopped()) {
      return Stage.IDLE;
    }
    visits.removeIf(visit -> visit.client.isClosed());
    String player = dice.pick(names);
    if (visits.stream().noneMatch(visit -> visit.player.equals(player))
        || dice.chance(secondLoginChance)) {
      logIn(player);
    }
    return server.get().isEmpty()
        ? Math.max(thinkNanos, 20 * Timeline.MILLISECOND)
        : dice.spread(thinkNanos / 10, thinkNanos * 5);
  }

  private void logIn(String player) {
    dial()
        .ifPresent(
            connection -> {
              Client client =
                  dice.chance(resumingShare)
                      ? new ResumingClient(connection, around, this::dial)
                      : new PlainClient(connection, around);
              visits.add(new Visit(player, client));
              client.logIn(player);
            });
  }

  private Optional<Connection> dial() {
    return server.get().map(port -> port.connect(++connections, faults.haveStopped()));
  }
}
