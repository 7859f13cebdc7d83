package io.sgs.perf.scenario;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.util.concurrent.atomic.AtomicLong;

/** The usual course: log in, warm up, measure, and collect what is still owed. */
final class Steady {
  private final Trial trial;
  private final Load load;
  private final Crowd crowd;
  private final double loginMillis;
  private boolean calmPassed;

  /** Logs the crowd in, starts it, and returns once it is warm. */
  Steady(Trial trial, Load load) {
    this.trial = trial;
    this.load = load;
    trial.phase("login");
    crowd = trial.crowd(load.script(), load.shape());
    loginMillis = trial.logIn(crowd, Order.Kind.GROW, load.clients(), load.ramp());
    trial.phase("warm-up");
    crowd.start();
    trial.pass(load.warmUp());
  }

  Crowd crowd() {
    return crowd;
  }

  /** Before a measurement with reloads, times an equal period without any. It does so once. */
  void passCalm() {
    if (load.reloads() > 0 && !calmPassed) {
      calmPassed = true;
      trial.phase("calm");
      Window calm = trial.watch(crowd, unused -> trial.pass(load.duration()));
      trial
          .findings()
          .aside("max in the calm", calm.millis(Timing.LATENCY, 100), Unit.MILLISECONDS);
    }
  }

  void skipCalm() {
    calmPassed = true;
  }

  /** Measures, and stops the load. */
  Window measure() {
    passCalm();
    trial.phase("measure");
    var writerNanos = new AtomicLong();
    Window window =
        trial.watch(
            crowd,
            open -> {
              long writerBefore = writerCpuNanos();
              if (load.reloads() > 0) {
                Reloads.play(trial, load);
              } else {
                trial.pass(load.duration());
              }
              trial.awaitAnswer(open);
              writerNanos.set(writerCpuNanos() - writerBefore);
              open.stopCounting();
              trial.phase("settle");
              trial.stop(crowd);
            });
    Findings findings = trial.findings();
    findings.add(Figure.RATE, window.rate(Count.OPERATIONS), Unit.PER_SECOND);
    findings.addPercentiles(window, Timing.LATENCY);
    findings.add(
        "server CPU per operation",
        window.gaugeGrowth(Gauges::cpuNanos) / 1e3 / window.growth(Count.OPERATIONS),
        Unit.MICROSECONDS);
    if (writerNanos.get() > 0) {
      findings.add(
          "writer CPU per operation",
          writerNanos.get() / 1e3 / window.growth(Count.OPERATIONS),
          Unit.MICROSECONDS);
    }
    StoreCosts.add(trial, window);
    addCosts(findings, window);
    findings.add("logging in", loginMillis, Unit.MILLISECONDS);
    findings.noteGeneratorLimit(window);
    return window;
  }

  private long writerCpuNanos() {
    return trial.rig().servers().stream().mapToLong(ServerProcess::writerCpuNanos).sum();
  }

  static void addCosts(Findings findings, Window window) {
    findings.add("server CPU", window.serverCpuPercent(), Unit.PERCENT);
    findings.add("generator CPU", window.generatorCpuPercent(), Unit.PERCENT);
    findings.add(
        "time in GC", window.gaugeGrowth(Gauges::gcNanos) / window.seconds() / 1e7, Unit.PERCENT);
    findings.add("longest GC pause", window.peak(Gauges::maxGcPauseNanos) / 1e6, Unit.MILLISECONDS);
    findings.add("longest loop lag", window.peak(Gauges::maxLoopLagNanos) / 1e6, Unit.MILLISECONDS);
    findings.add("resident", window.peak(Gauges::resident), Unit.BYTES);
  }
}
