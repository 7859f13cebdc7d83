package io.sgs.perf.scenario;

import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Window;

/** A scenario that adds clients until it meets a limit. Its course is a {@link Search}. */
interface SearchScenario extends Scenario {
  /** Clients are added in groups of this many. */
  default int groupSize() {
    return traits().fewestClients();
  }

  /** How many times larger a step may be than the one before. */
  default double growth(Load load) {
    return 1.25;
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
  default boolean isSearch() {
    return true;
  }

  @Override
  default void play(Trial trial, Load load) {
    new Search(trial, load, this).play();
  }
}
