package io.sgs.perf.scenario;

import io.sgs.perf.generator.Client;
import io.sgs.perf.script.RawClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** How many clients a server holds. They are silent unless they have a rate or a bot. */
@Traits(
    name = "capacity",
    description = "add clients until a limit is met",
    timed = "echoes",
    clients = 10_000_000,
    warmUpSeconds = 2,
    seconds = 1,
    flags = "--bot",
    runsOnNodes = false)
final class CapacityScenario implements SearchScenario {
  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    if (server.foreignGame() && options.warmUp == null) {
      // The few logins that time a user's game take a while to get its code compiled.
      options.warmUp = Duration.ofSeconds(10);
    }
  }

  /** At their real cost, the bystanders' hashes alone would end the search at its first step. */
  @Override
  public Map<String, String> settings(Load load) {
    return load.server().app()
        ? Map.of("sgs.auth.password.hash.memory", "8k", "sgs.auth.password.hash.passes", "1")
        : Map.of();
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return isSilent(load) ? IdleScenario.silentClient(load) : RawClient.class;
  }

  @Override
  public boolean isSilent(Load load) {
    return load.shape().rate() == 0 && load.shape().bot() == null;
  }

  /**
   * A user's game may work for a silent client too, so its steps must be fine enough for latency.
   */
  @Override
  public double growth(Load load) {
    return isSilent(load) && !load.foreignGame() ? 2 : 1.25;
  }

  @Override
  public String timed(Load load) {
    if (load.shape().bot() != null) {
      return "requests";
    }
    return isSilent(load) && load.foreignGame()
        ? "logins by ten more players, who keep leaving and coming back"
        : traits().timed();
  }

  @Override
  public List<String> details(Load load) {
    return load.describeRateIfAny();
  }
}
