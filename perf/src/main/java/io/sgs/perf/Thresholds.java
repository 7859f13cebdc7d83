package io.sgs.perf;

import io.sgs.perf.report.Series;
import io.sgs.perf.trial.Figure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the medians of our server must meet for the run to exit with 0. */
final class Thresholds {
  @Option(
      names = "--p99",
      paramLabel = "TIME",
      description = "The most that p99 may be. It also ends capacity (100ms) and arena (10ms).")
  @Nullable Duration p99;

  @Option(names = "--max", paramLabel = "TIME", description = "The most that the slowest may take.")
  @Nullable Duration max;

  @Option(names = "--min-rate", paramLabel = "N", description = "The fewest operations a second.")
  @Nullable Integer minRate;

  @Option(
      names = "--min-clients",
      paramLabel = "N",
      description = "The fewest clients that capacity or arena must reach.")
  @Nullable Integer minClients;

  @Option(
      names = "--max-session-bytes",
      paramLabel = "N",
      description = "The most heap and direct memory per session, in idle or capacity.")
  @Nullable Integer maxSessionBytes;

  List<String> missedBy(Series series) {
    // Bots that only play in rooms make no timed request, and then --p99 bounds only the ticks.
    boolean onlyTicks =
        series.median(Figure.P99).isEmpty() && series.median(Figure.TICK_LATENESS).isPresent();
    return Stream.of(
            check(
                series, "--p99", onlyTicks ? Figure.TICK_LATENESS : Figure.P99, millis(p99), true),
            check(series, "--max", Figure.MAX, millis(max), true),
            check(series, "--min-rate", Figure.RATE, minRate, false),
            check(series, "--min-clients", Figure.CLIENTS, minClients, false),
            check(series, "--max-session-bytes", Figure.SESSION_BYTES, maxSessionBytes, true))
        .flatMap(Optional::stream)
        .map(miss -> series.label() + ": " + miss)
        .toList();
  }

  private static @Nullable Double millis(@Nullable Duration time) {
    return time == null ? null : time.toNanos() / 1e6;
  }

  private static Optional<String> check(
      Series series, String option, String name, @Nullable Number limit, boolean isCeiling) {
    if (limit == null) {
      return Optional.empty();
    }
    Figure figure = series.median(name).orElse(null);
    if (figure == null) {
      return Optional.of(
          "%s needs the figure '%s', which this run did not give.".formatted(option, name));
    }
    boolean met =
        isCeiling ? figure.value() <= limit.doubleValue() : figure.value() >= limit.doubleValue();
    return met
        ? Optional.empty()
        : Optional.of(
            "%s is %s, %s the limit of %s (%s)."
                .formatted(
                    name,
                    figure.text(),
                    isCeiling ? "over" : "under",
                    figure.unit().format(limit.doubleValue()),
                    option));
  }
}
