package io.sgs.perf.scenario;

import io.sgs.app.AppListener;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.EchoGame;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.trial.Trial;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One experiment of {@code sgs load}. To add one, implement this interface in a file of its own,
 * and list it in {@link Scenarios}. {@link RpcScenario} is a small example.
 *
 * <p>The defaults are those of a steady echo, on any server. A scenario has no state, and names its
 * game, client and rules by their classes, because each may run in another process.
 */
public interface Scenario {
  /**
   * What the help and the reports say of a scenario.
   *
   * @param timed what its p50, p99 and max are the times of
   */
  record About(String name, String description, String timed, Defaults defaults) {}

  /** Sizes that finish within a minute. A rate of 0 is a closed loop, or silence. */
  record Defaults(int clients, double rate, int warmUpSeconds, int seconds) {
    static final Defaults FLAT_OUT = new Defaults(200, 0, 12, 8);
  }

  About about();

  default String name() {
    return about().name();
  }

  // The command line.

  /** The special options that it takes. An option is special if any scenario lists it here. */
  default Set<String> flags() {
    return Set.of();
  }

  /** Options that count as given before the user's own, which replace them. */
  default List<String> presets() {
    return List.of();
  }

  /**
   * Refuses what the scenario cannot play, and sets the options that it fixes or derives from
   * others. Options that are still unset afterwards get their {@link Defaults}.
   *
   * @throws UsageException if the options or the server do not suit it
   */
  default void configure(SizeOptions options, ServerChoice server) {}

  default int maxAccounts() {
    return TransferGame.MAX_OPENED_AT_ONCE;
  }

  default double maxRate() {
    return 1e6;
  }

  // The server.

  default Class<? extends AppListener> game(Load load) {
    return EchoGame.class;
  }

  /** Settings of the server, which the user's {@code -D} replace. */
  default Map<String, String> settings(Load load) {
    return Map.of();
  }

  /** False if it counts one process's limits or sockets, restarts it, or needs its rooms. */
  default boolean runsOnNodes() {
    return true;
  }

  /** Whether a client publishes through the routes for a back end, where there is a web port. */
  default boolean usesBackEnd() {
    return false;
  }

  // The baselines.

  /** The scenario that a baseline plays in its place, or null if only SGS can play it. */
  default @Nullable Scenario onBaseline() {
    return this;
  }

  /** Its game on the baselines {@code netty} and {@code threads}. */
  default Class<? extends Rules> rules() {
    return EchoScenario.EchoRules.class;
  }

  /** Its game on Colyseus, or null if Colyseus has none. */
  default Colyseus.@Nullable Game colyseusGame() {
    return null;
  }

  // The clients.

  /** What the main crowd does, when it is not the user's bots. */
  default Class<? extends Client> client(Load load) {
    return RawClient.class;
  }

  /** How many clients it needs besides the main crowd and a few bystanders. */
  default int extraClients(Load load) {
    return 0;
  }

  /** Whether all its clients connect at the same moment, and must fit the server's accept queue. */
  default boolean logsInAtOnce() {
    return false;
  }

  /** Whether it adds clients until it meets a limit. */
  default boolean isSearch() {
    return false;
  }

  // The course and the report.

  /** Steers a trial whose server is up, and adds the findings. */
  default void play(Trial trial, Load load) {
    new Steady(trial, load).measure();
  }

  /** What p50, p99 and max are the times of, in this load. */
  default String timed(Load load) {
    return about().timed();
  }

  /** Phrases for the report's heading, which follow the number of clients. */
  default List<String> details(Load load) {
    return List.of(load.describePace());
  }
}
