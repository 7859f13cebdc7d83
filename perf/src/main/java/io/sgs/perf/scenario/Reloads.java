package io.sgs.perf.scenario;

import static java.util.Objects.requireNonNull;

import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import java.time.Duration;
import java.util.LongSummaryStatistics;

/** Has the server reload its game at even intervals, for the length of a measurement. */
final class Reloads {
  /** The first reloads load the engine's own classes for reloading, and start its threads. */
  private static final int FIRST_READING = 5;

  /** Requests that a full collection has delayed are answered by then. */
  private static final Duration RECOVERY = Duration.ofSeconds(1);

  private Reloads() {}

  /** If the load has reloads, makes the first few, whose lasting costs are no leak. */
  static void warmUp(Trial trial, Load load) {
    for (int i = 0; i < Math.min(FIRST_READING, load.reloads()); i++) {
      var unused = requireNonNull(trial.rig().server()).reload();
      trial.pass(RECOVERY);
    }
  }

  static void play(Trial trial, Load load) {
    ServerProcess server = requireNonNull(trial.rig().server());
    Findings findings = trial.findings();
    long periodNanos = load.duration().toNanos() / load.reloads();
    var heldMillis = new LongSummaryStatistics();
    long longestNanos = 0;
    for (int number = 1; number <= load.reloads(); number++) {
      long startNanos = EpochClock.nanos();
      server.reload().ifPresent(heldMillis);
      long tookNanos = EpochClock.nanos() - startNanos;
      longestNanos = Math.max(longestNanos, tookNanos);
      trial.pass(Duration.ofNanos(periodNanos - tookNanos));
      if (number == FIRST_READING || number == load.reloads()) {
        String when = " after reload " + number;
        trial.untimed(() -> readFootprint(trial, server, when));
      }
    }
    findings.aside("reloads", (double) heldMillis.getCount(), Unit.COUNT);
    findings.aside(
        "refused reloads", (double) (load.reloads() - heldMillis.getCount()), Unit.COUNT);
    findings.aside("longest reload", longestNanos / 1e6, Unit.MILLISECONDS);
    if (heldMillis.getCount() > 0) {
      findings.aside("mean hold", heldMillis.getAverage(), Unit.MILLISECONDS);
      findings.aside("longest hold", (double) heldMillis.getMax(), Unit.MILLISECONDS);
    }
  }

  private static void readFootprint(Trial trial, ServerProcess server, String when) {
    ServerProcess.Footprint footprint = server.readFootprint();
    trial.findings().aside("metaspace" + when, (double) footprint.metaspaceBytes(), Unit.BYTES);
    trial.findings().aside("classes" + when, (double) footprint.classes(), Unit.COUNT);
    trial.findings().aside("threads" + when, (double) footprint.threads(), Unit.COUNT);
    trial.pass(RECOVERY);
  }
}
