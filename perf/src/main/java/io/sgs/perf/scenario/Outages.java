package io.sgs.perf.scenario;

import com.google.common.math.Quantiles;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Clients count on while their links are cut and the server is killed. */
final class Outages {
  private final Trial trial;
  private final Load load;
  private final Crowd crowd;
  private final List<Double> afterCutMillis = new ArrayList<>();
  private final List<Double> afterKillMillis = new ArrayList<>();
  private final List<Double> restartMillis = new ArrayList<>();

  private Outages(Trial trial, Load load) {
    this.trial = trial;
    this.load = load;
    this.crowd = new Steady(trial, load).crowd();
  }

  static void play(Trial trial, Load load) {
    var outages = new Outages(trial, load);
    outages.report(trial.watch(outages.crowd, unused -> outages.suffer()));
  }

  private void suffer() {
    cut();
    for (int i = 0; i < load.kills(); i++) {
      kill();
      cut();
    }
    trial.phase("settle");
    trial.stop(crowd);
    trial.awaitSessions(load.clients());
  }

  private void cut() {
    trial.phase("cut");
    long startNanos = EpochClock.nanos();
    crowd.obey(Order.of(Order.Kind.DISTURB));
    awaitAllBack(0);
    afterCutMillis.add(millisSince(startNanos));
    trial.phase("count");
    trial.pass(load.duration());
  }

  private void kill() {
    trial.phase("kill");
    // Until a client notices the kill, it still counts as online.
    long resumes = crowd.get(Count.RESUMES) + load.clients();
    long startNanos = EpochClock.nanos();
    trial.killAndRestart();
    restartMillis.add(millisSince(startNanos));
    awaitAllBack(resumes);
    afterKillMillis.add(millisSince(startNanos));
  }

  private void awaitAllBack(long resumes) {
    trial.await(
        () ->
            crowd.get(Count.BUSY) == 0
                && crowd.get(Count.ONLINE) == load.clients()
                && crowd.get(Count.RESUMES) >= resumes,
        () -> crowd.get(Count.ONLINE),
        () -> "Only %d of %d clients are back.".formatted(crowd.get(Count.ONLINE), load.clients()));
  }

  private void report(Window window) {
    Findings findings = trial.findings();
    addTimes("all back after a kill", afterKillMillis);
    addTimes("server back after a kill", restartMillis);
    addTimes("all back after cuts", afterCutMillis);
    findings.addPercentiles(window, Timing.LATENCY);
    findings.add("kills", afterKillMillis.size(), Unit.COUNT);
    findings.add("resumes", (double) crowd.get(Count.RESUMES), Unit.COUNT);
    findings.add("replies", (double) crowd.get(Count.OPERATIONS), Unit.COUNT);
    findings.add(
        "broadcast deliveries",
        (double) (crowd.get(Count.SETTLED) - crowd.get(Count.OPERATIONS)),
        Unit.COUNT);
    findings.note("No message was lost, repeated or out of order, in either direction.");
  }

  private void addTimes(String name, List<Double> millis) {
    if (!millis.isEmpty()) {
      trial
          .findings()
          .add(name + ", median", Quantiles.median().compute(millis), Unit.MILLISECONDS);
      trial.findings().add(name + ", longest", Collections.max(millis), Unit.MILLISECONDS);
    }
  }

  private static double millisSince(long nanos) {
    return (EpochClock.nanos() - nanos) / 1e6;
  }
}
