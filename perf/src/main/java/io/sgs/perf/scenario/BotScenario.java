package io.sgs.perf.scenario;

import io.sgs.perf.process.UsageException;
import java.util.List;

/** The user's own bots, in a steady load. */
@Traits(
    name = "bot",
    description = "your own players, from --bot",
    timed = "requests",
    clients = 100,
    warmUpSeconds = 5,
    seconds = 15,
    flags = {"--bot", "--reloads"})
final class BotScenario implements Scenario {
  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(options.bot != null, "The scenario bot needs --bot CLASS.");
  }

  @Override
  public List<String> details(Load load) {
    return load.describeRateIfAny();
  }
}
