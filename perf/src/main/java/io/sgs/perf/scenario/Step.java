package io.sgs.perf.scenario;

import io.sgs.engine.admin.RoomList.Row;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.server.RoomGauges;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One measurement in a {@link Search}, and the rules that say whether the server kept up. */
record Step(int clients, Window window, RoomGauges rooms) {
  /** Returns why the server did not keep up with this step, if it did not. */
  Optional<Bottleneck> slowness(Duration p99Limit) {
    double limitMillis = p99Limit.toNanos() / 1e6;
    return SlowTicks.in(rooms, limitMillis)
        .flatMap(slow -> found(slow.limit(), slow.seen()))
        .or(() -> slowAnswers(limitMillis));
  }

  private Optional<Bottleneck> slowAnswers(double limitMillis) {
    double p99 = window.millis(Timing.LATENCY, 99);
    double sendDelay = window.millis(Timing.SEND_DELAY, 99);
    String seen;
    if (window.isUnanswered()) {
      seen = "nothing was answered for a whole step";
    } else if (p99 > limitMillis) {
      seen = "p99 was %s, and %s is allowed (--p99)".formatted(millis(p99), millis(limitMillis));
    } else if (Double.isNaN(p99) && sendDelay > limitMillis) {
      // Bots that only play in rooms have no requests to show that they have fallen behind.
      return found(Limit.GENERATOR, "the clients acted " + millis(sendDelay) + " late");
    } else {
      return Optional.empty();
    }
    return window
        .generatorLimit()
        .flatMap(why -> found(Limit.GENERATOR, seen + ". The harness itself was behind: " + why))
        .or(() -> found(Limit.LATENCY, seen));
  }

  private Optional<Bottleneck> found(Limit limit, String seen) {
    String evidence = "With %s clients, %s.".formatted(Unit.COUNT.format(clients), seen);
    if (!Double.isNaN(window.serverCpuPercent())) {
      evidence +=
          " The server used %s of a core, and the clients %s."
              .formatted(
                  Unit.PERCENT.format(window.serverCpuPercent()),
                  Unit.PERCENT.format(window.generatorCpuPercent()));
    }
    return Optional.of(limit.shownBy(evidence));
  }

  private static String millis(double value) {
    return Unit.MILLISECONDS.format(value);
  }

  boolean hasSeatedItsClients() {
    return rooms.haveSeated(clients);
  }

  Bottleneck lackOfSeats() {
    return Limit.FULL_ROOM.shownBy(
        "With %s clients, the rooms had only %s seats."
            .formatted(Unit.COUNT.format(clients), Unit.COUNT.format(rooms.seats())));
  }

  /** Empty if no room was open. */
  List<Figure> roomFigures() {
    Row busiest = rooms.busiest();
    Row latest = rooms.latest();
    return busiest == null || latest == null
        ? List.of()
        : List.of(
            new Figure("rooms", rooms.rooms(), Unit.COUNT),
            new Figure("seats", rooms.seats(), Unit.COUNT),
            new Figure("tick time", busiest.tickMicros() / 1e3, Unit.MILLISECONDS),
            new Figure(Figure.TICK_LATENESS, latest.latenessMicros() / 1e3, Unit.MILLISECONDS));
  }

  /** This step's row in the report's table of steps. */
  List<Figure> mainFigures() {
    return Stream.concat(
            Stream.of(
                new Figure(Figure.CLIENTS, clients, Unit.COUNT),
                new Figure(Figure.P99, window.millis(Timing.LATENCY, 99), Unit.MILLISECONDS),
                new Figure("server CPU", window.serverCpuPercent(), Unit.PERCENT),
                new Figure("generator CPU", window.generatorCpuPercent(), Unit.PERCENT)),
            roomFigures().stream())
        .toList();
  }
}
