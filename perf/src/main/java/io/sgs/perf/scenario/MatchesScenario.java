package io.sgs.perf.scenario;

import io.sgs.example.skirmish.Arena;
import io.sgs.perf.rooms.RoomGame;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;

/** How many of the matches of {@link RoomsScenario} a server runs. */
@Traits(
    name = "matches",
    description = "add matches of Skirmish until their ticks are late",
    timed = "ticks, from when each was due",
    clients = 16_000,
    rate = 20,
    warmUpSeconds = 10,
    seconds = 2,
    flags = "--durable",
    presets = "--from=40",
    runsOnNodes = false,
    fewestClients = Arena.PLAYERS,
    p99Millis = 10,
    game = RoomGame.class,
    rules = RoomsScenario.RoomPacketRules.class)
final class MatchesScenario extends RoomsScenario implements SearchScenario {
  @Override
  public void play(Trial trial, Load load) {
    SearchScenario.super.play(trial, load);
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
