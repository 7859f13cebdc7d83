package io.sgs.perf.scenario;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppListener;
import io.sgs.perf.generator.Client;
import io.sgs.perf.trial.Trial;
import java.util.List;
import java.util.Map;

/**
 * One experiment of {@code sgs load}. To add one, write a class that implements this interface and
 * has {@link Traits}, and list it in {@link Scenarios}. {@link RpcScenario} is a small example.
 *
 * <p>The traits are the fixed facts, and these methods are what depends on the options. Their
 * defaults are those of a steady load. A scenario has no state.
 */
public interface Scenario {
  default Traits traits() {
    return requireNonNull(getClass().getAnnotation(Traits.class), "A scenario needs @Traits.");
  }

  default String name() {
    return traits().name();
  }

  /**
   * Refuses what the scenario cannot play, and sets the options that it fixes or derives from
   * others. Options that are still unset afterwards get their defaults from the traits.
   *
   * @throws UsageException if the options or the server do not suit it
   */
  default void configure(SizeOptions options, ServerChoice server) {}

  default Class<? extends AppListener> game(Load load) {
    return traits().game();
  }

  default Class<? extends Client> client(Load load) {
    return traits().client();
  }

  /** Settings of the server, which the user's {@code -D} replace. */
  default Map<String, String> settings(Load load) {
    return Map.of();
  }

  /** The scenario that a baseline plays in its place. */
  default Scenario onBaseline() {
    return this;
  }

  /** How many clients it needs besides the main crowd and a few bystanders. */
  default int extraClients(Load load) {
    return 0;
  }

  /** Whether it adds clients until it meets a limit. */
  default boolean isSearch() {
    return false;
  }

  /** Steers a trial whose server is up, and adds the findings. */
  default void play(Trial trial, Load load) {
    new Steady(trial, load).measure();
  }

  /** What p50, p99 and max are the times of. */
  default String timed(Load load) {
    return traits().timed();
  }

  /** Phrases for the report's heading, which follow the number of clients. */
  default List<String> details(Load load) {
    return List.of(load.describePace());
  }
}
