package io.sgs.perf.scenario;

import io.sgs.perf.generator.Count;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;

/** The figures of a store. A commit is the store's: one batch of the game's transactions. */
final class StoreCosts {
  private StoreCosts() {}

  static void add(Trial trial, Window window) {
    Findings findings = trial.findings();
    double operations = (double) window.growth(Count.OPERATIONS);
    double commits = window.gaugeGrowth(gauges -> gauges.store().batches());
    double transactions = window.gaugeGrowth(gauges -> gauges.store().transactions());
    double databaseMicros = window.gaugeGrowth(gauges -> gauges.store().databaseCpuNanos()) / 1e3;
    double serverMicros = window.gaugeGrowth(Gauges::cpuNanos) / 1e3;
    if (transactions == 0) {
      return;
    }
    findings.add("database CPU per operation", databaseMicros / operations, Unit.MICROSECONDS);
    if (!trial.rig().isOnNodes()) {
      databaseMicros = 0;
    }
    findings.add(
        "all CPU per operation", (serverMicros + databaseMicros) / operations, Unit.MICROSECONDS);
    findings.add("commits", commits / window.seconds(), Unit.PER_SECOND);
    findings.add("mean batch", transactions / commits, Unit.MEAN);
    if (trial.rig().isOnNodes()) {
      findings.add("database CPU per commit", databaseMicros / commits, Unit.MICROSECONDS);
      findings.add(
          "refused",
          100 * window.gaugeGrowth(gauges -> gauges.store().refused()) / transactions,
          Unit.PERCENT);
      findings.add("retries", window.gaugeGrowth(gauges -> gauges.store().retries()), Unit.COUNT);
      findings.add(
          "time-outs", window.gaugeGrowth(gauges -> gauges.store().timeouts()), Unit.COUNT);
      findings.add("database CPU", window.databaseCpuPercent(), Unit.PERCENT);
    }
  }
}
