package io.sgs.perf.scenario;

import static java.util.Objects.requireNonNull;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;

/** How long a new server takes to boot, log its players in, and answer their first updates. */
final class ColdStart {
  private static final int UPDATES = 100_000;

  private ColdStart() {}

  static void play(Trial trial, Load load) {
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
