package io.sgs.perf.scenario;

import io.sgs.app.AppListener;
import io.sgs.example.snowman.Scenery;
import io.sgs.example.snowman.SceneryService;
import io.sgs.example.snowman.SnowmanGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.snowman.SnowmanClient;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Unit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many players the example Snowman holds, each of whom plays to win. */
final class SnowmanScenario implements SearchScenario {

  @Override
  public About about() {
    return new About(
        "snowman",
        "add players of the example game until their moves are late",
        "moves, from when each was due",
        new Defaults(100_000, 2, 10, 2));
  }

  @Override
  public Class<? extends AppListener> game(Load load) {
    return SnowmanGame.class;
  }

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
  public @Nullable Scenario onBaseline() {
    return null;
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return SnowmanClient.class;
  }

  @Override
  public int groupSize() {
    return 2;
  }

  @Override
  public void addHeadline(Findings findings, Crowd crowd, int clients) {
    findings.add("matches finished", (double) crowd.get(Count.MATCHES_FINISHED), Unit.COUNT);
  }
}
