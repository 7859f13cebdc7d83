package io.sgs.perf.scenario;

import io.sgs.example.skirmish.Arena;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How many of the matches of {@link RoomsScenario} a server runs. */
final class MatchesScenario extends RoomsScenario implements SearchScenario {

  @Override
  public About about() {
    return new About(
        "matches",
        "add matches of Skirmish until their ticks are late",
        "ticks, from when each was due",
        new Defaults(16_000, 20, 10, 2));
  }

  @Override
  public Set<String> flags() {
    return Set.of("--durable");
  }

  @Override
  public List<String> presets() {
    return List.of("--from=40");
  }

  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    super.configure(options, server);
    SearchScenario.super.configure(options, server);
  }

  @Override
  public Colyseus.@Nullable Game colyseusGame() {
    return null;
  }

  @Override
  public void play(Trial trial, Load load) {
    SearchScenario.super.play(trial, load);
  }

  @Override
  public int groupSize() {
    return Arena.PLAYERS;
  }

  @Override
  public Duration p99Limit() {
    return Duration.ofMillis(10);
  }

  @Override
  public void addHeadline(Findings findings, Crowd crowd, int clients) {
    findings.add("matches", (double) clients / groupSize(), Unit.COUNT);
  }

  @Override
  public void addStepFigures(Findings findings, Window step, int clients) {
    addFigures(findings, step, clients, groupSize());
  }
}
