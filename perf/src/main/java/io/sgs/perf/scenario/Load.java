package io.sgs.perf.scenario;

import static java.util.Objects.requireNonNullElse;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.script.BotClient;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scenario on one server, with its options checked and its defaults filled in.
 *
 * @param p99 the user's limit on latency, if there is one
 */
public record Load(
    Scenario scenario,
    SizeOptions options,
    ServerChoice server,
    Shape shape,
    @Nullable Duration p99) {
  public Load with(Shape newShape) {
    return new Load(scenario, options, server, newShape, p99);
  }

  /** The class of the main crowd's clients. */
  Class<? extends Client> script() {
    return shape.bot() == null ? scenario.client(this) : BotClient.class;
  }

  int clients() {
    return shape.clients();
  }

  boolean foreignGame() {
    return server.foreignGame();
  }

  /** A baseline takes only raw bytes. */
  boolean isTyped() {
    return options.typed && !server.isBaseline();
  }

  Duration ramp() {
    return options.ramp;
  }

  Duration warmUp() {
    return requireNonNullElse(
        options.warmUp, Duration.ofSeconds(scenario.traits().warmUpSeconds()));
  }

  /** Of the measurement; in a search, of each step; in resume, of the calm before each kill. */
  Duration duration() {
    return requireNonNullElse(options.duration, Duration.ofSeconds(scenario.traits().seconds()));
  }

  /** The clients that a search starts with. */
  int firstStep() {
    return requireNonNullElse(options.firstStep, foreignGame() ? 20 : 500);
  }

  /** The latency at which a search ends. */
  Duration p99Limit() {
    return requireNonNullElse(p99, Duration.ofMillis(scenario.traits().p99Millis()));
  }

  public int reloads() {
    return options.reloads;
  }

  String describeRate() {
    return BigDecimal.valueOf(shape.rate()).stripTrailingZeros().toPlainString() + "/s";
  }

  String describePace() {
    return shape.rate() > 0 ? describeRate() + " each" : shape.inFlight() + " in flight per sender";
  }

  /** As {@link Scenario#details}, for clients that have no closed loop. */
  List<String> describeRateIfAny() {
    return shape.rate() > 0 ? List.of(describePace()) : List.of();
  }
}
