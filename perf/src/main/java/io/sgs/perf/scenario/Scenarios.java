package io.sgs.perf.scenario;

import io.sgs.perf.process.UsageException;
import java.util.List;
import java.util.function.Predicate;

/** The list of scenarios. */
public final class Scenarios {
  /** In the order of the help. */
  public static final List<Scenario> ALL =
      List.of(
          new IdleScenario(),
          new CapacityScenario(),
          new StormScenario(),
          new PingScenario(),
          new RelayScenario(),
          new RouteScenario(),
          new RpcScenario(),
          new EchoScenario(),
          new UpdateScenario(),
          new TransferScenario(),
          new BankScenario(),
          new UncachedScenario(),
          new ColdScenario(),
          new FanoutScenario(),
          new WanderScenario(),
          new ArenaScenario(),
          new RoomsScenario(),
          new MatchesScenario(),
          new PlazaScenario(),
          new SnowmanScenario(),
          new ChurnScenario(),
          new ResumeScenario(),
          new FailoverScenario(),
          new BotScenario());

  private Scenarios() {}

  public static Scenario named(String name) {
    return ALL.stream()
        .filter(each -> each.name().equals(name))
        .findAny()
        .orElseThrow(
            () ->
                new UsageException(
                    "There is no scenario '%s'. Choose from %s."
                        .formatted(name, list(each -> true, "or"))));
  }

  /** Names the scenarios that pass a test, as in "echo, transfer and bank". */
  public static String list(Predicate<Scenario> test, String conjunction) {
    return String.join(", ", ALL.stream().filter(test).map(Scenario::name).toList())
        .replaceFirst(", (\\S+)$", " " + conjunction + " $1");
  }
}
