package io.sgs.perf.scenario;

import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import org.jspecify.annotations.Nullable;

/** Steady loads that must leave the server as they found it once warm. */
final class Leaks {
  private Leaks() {}

  static void route(Trial trial, Load load) {
    var steady = new Steady(trial, load);
    Gauges warm = trial.live();
    steady.measure();
    checkMemory(trial, load, warm);
  }

  static void churn(Trial trial, Load load) {
    ServerProcess server = trial.rig().server();
    long socketsAtBoot = server == null ? -1 : server.openSockets();
    var steady = new Steady(trial, load);
    trial.stop(steady.crowd());
    trial.awaitSessions(load.clients());
    Gauges warm = trial.live();
    steady.crowd().start();
    steady.measure();
    trial.awaitSessions(load.clients());
    if (server != null && socketsAtBoot >= 0 && !trial.rig().isInProcess()) {
      long expected = socketsAtBoot + load.clients();
      trial.await(
          () -> server.openSockets() <= expected,
          server::openSockets,
          () -> "The server leaked %d sockets.".formatted(server.openSockets() - expected));
    }
    checkMemory(trial, load, warm);
  }

  private static void checkMemory(Trial trial, Load load, @Nullable Gauges warm) {
    Gauges end = trial.live();
    if (warm == null || end == null) {
      trial.findings().note("A server given by --target cannot be checked for leaks.");
      return;
    }
    double percent = 100.0 * (end.heapAndDirect() - warm.heapAndDirect()) / warm.heapAndDirect();
    trial.findings().add("live heap and direct", (double) end.heapAndDirect(), Unit.BYTES);
    trial.findings().add("growth after warm-up", percent, Unit.PERCENT);
    if (percent > load.maxGrowthPercent()) {
      throw new LoadFailure(
          "Live heap and direct memory grew by %s after warm-up, over the limit of %s (--max-growth): the heap by %s, direct memory by %s."
              .formatted(
                  Unit.PERCENT.format(percent),
                  Unit.PERCENT.format(load.maxGrowthPercent()),
                  Unit.BYTES.format((double) (end.heap() - warm.heap())),
                  Unit.BYTES.format((double) (end.direct() - warm.direct()))));
    }
  }
}
