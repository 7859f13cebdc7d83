package io.sgs.perf.scenario;

import io.sgs.example.snowman.Scenery;
import io.sgs.example.snowman.SceneryService;
import io.sgs.example.snowman.SnowmanGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.snowman.SnowmanClient;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Unit;
import java.util.Map;

/** How many players the example Snowman holds, each of whom plays to win. */
@Traits(
    name = "snowman",
    description = "add players of the example game until their moves are late",
    timed = "moves, from when each was due",
    clients = 100_000,
    rate = 2,
    warmUpSeconds = 10,
    seconds = 2,
    fewestClients = 2,
    game = SnowmanGame.class,
    client = SnowmanClient.class,
    needsSgs = true,
    runsOnNodes = false)
final class SnowmanScenario implements SearchScenario {
  @Override
  public Map<String, String> settings(Load load) {
    return load.server().app()
        ? Map.of()
        : Map.of(
            "sgs.app.services",
            SceneryService.class.getName(),
            "sgs.app.managers",
            Scenery.class.getName());
  }

  @Override
  public void addHeadline(Findings findings, Crowd crowd, int clients) {
    findings.add("matches finished", (double) crowd.get(Count.MATCHES_FINISHED), Unit.COUNT);
  }
}
