package io.sgs.perf.scenario;

import io.sgs.perf.process.UsageException;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Window;
import java.time.Duration;

/** A scenario that adds clients until it meets a limit. Its course is a {@link Search}. */
interface SearchScenario extends Scenario {
  /** Clients are added in groups of this many. */
  default int groupSize() {
    return 1;
  }

  /** How many times larger a step may be than the one before. */
  default double growth(Load load) {
    return 1.25;
  }

  /** The latency at which the search ends, unless the user gives another. */
  default Duration p99Limit() {
    return Duration.ofMillis(100);
  }

  /** Whether the clients send nothing, so that bystanders must time the server. */
  default boolean isSilent(Load load) {
    return false;
  }

  /** Adds the figures that go before the number of clients that the search reached. */
  default void addHeadline(Findings findings, Crowd crowd, int clients) {}

  /** Adds figures of the last step that held. */
  default void addStepFigures(Findings findings, Window step, int clients) {}

  @Override
  default void configure(SizeOptions options, ServerChoice server) {
    UsageException.within("--clients", options.clients(this), groupSize(), SizeOptions.MAX_CLIENTS);
    if (options.firstStep != null) {
      UsageException.within("--from", options.firstStep, groupSize(), SizeOptions.MAX_CLIENTS);
    }
  }

  @Override
  default boolean runsOnNodes() {
    return false;
  }

  @Override
  default boolean isSearch() {
    return true;
  }

  @Override
  default void play(Trial trial, Load load) {
    new Search(trial, load, this).play();
  }
}
