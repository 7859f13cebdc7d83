package io.sgs.perf.scenario;

import static java.util.Objects.requireNonNull;

import io.sgs.perf.game.UpdateGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;

/** How long a new server takes to boot, log its players in, and answer their first updates. */
@Traits(
    name = "cold",
    description = "from a server's launch to its 100,000th update",
    runsOnNodes = false,
    game = UpdateGame.class,
    client = UpdateScenario.UpdateClient.class,
    needsSgs = true)
final class ColdScenario implements Scenario {
  private static final int UPDATES = 100_000;

  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(
        !server.foreignGame(),
        "cold starts a server and game of its own, so it takes no --app or --target.");
  }

  @Override
  public void play(Trial trial, Load load) {
    ServerProcess server = requireNonNull(trial.rig().server());
    long listeningMillis = server.age().toMillis();
    trial.phase("login");
    Crowd crowd = trial.crowd(load.script(), load.shape());
    double loginMillis = trial.logIn(crowd, Order.Kind.GROW, load.clients(), load.ramp());
    trial.phase("measure");
    Window window =
        trial.watch(
            crowd,
            unused -> {
              crowd.start();
              trial.await(
                  () -> crowd.get(Count.OPERATIONS) >= UPDATES,
                  () -> crowd.get(Count.OPERATIONS),
                  () -> "The server has stopped answering.");
            });
    Findings findings = trial.findings();
    findings.add("launch to 100,000 updates", (double) server.age().toMillis(), Unit.MILLISECONDS);
    findings.add("launch to listening", (double) listeningMillis, Unit.MILLISECONDS);
    findings.add("logging in", loginMillis, Unit.MILLISECONDS);
    findings.addPercentiles(window, Timing.LATENCY);
    findings.add(
        "server CPU since launch", window.latestGauge(Gauges::cpuNanos) / 1e6, Unit.MILLISECONDS);
    trial.phase("settle");
    trial.stop(crowd);
  }
}
