package io.sgs.perf.scenario;

import io.sgs.perf.process.UsageException;
import java.util.List;
import java.util.Set;

/** The user's own bots, in a steady load. */
final class BotScenario implements Scenario {

  @Override
  public About about() {
    return new About(
        "bot", "your own players, from --bot", "requests", new Defaults(100, 0, 5, 15));
  }

  @Override
  public Set<String> flags() {
    return Set.of("--bot", "--reloads");
  }

  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(options.bot != null, "The scenario bot needs --bot CLASS.");
  }

  @Override
  public List<String> details(Load load) {
    return load.describeRateIfAny();
  }
}
