package io.sgs.perf.scenario;

import io.sgs.perf.generator.Timing;
import io.sgs.perf.script.Scripts;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;

/**
 * What transfers among more accounts than the heap holds do to players whose accounts are cached.
 */
final class Uncached {
  private Uncached() {}

  /** There is no audit, because reading every balance would take far longer than the run. */
  static void play(Trial trial, Load load) {
    Crowd bystanders =
        Bystanders.start(
            trial, Scripts.TRANSFER_BYSTANDER, load.shape().paced(Bystanders.COUNT, 20));
    var steady = new Steady(trial, load);
    Window loaded = trial.watch(bystanders, unused -> steady.measure());
    // The calm comes second, so that the server's code is compiled for both measurements.
    trial.phase("calm");
    Window calm = trial.watch(bystanders, unused -> trial.pass(load.duration()));
    trial.stop(bystanders);

    double loadedMillis = loaded.millis(Timing.LATENCY, 99);
    double calmMillis = calm.millis(Timing.LATENCY, 99);
    Findings findings = trial.findings();
    findings.add("bystanders' p99, loaded", loadedMillis, Unit.MILLISECONDS);
    findings.add("bystanders' p99, calm", calmMillis, Unit.MILLISECONDS);
    findings.add("bystanders' p99, loaded / calm", loadedMillis / calmMillis, Unit.MEAN);
  }
}
