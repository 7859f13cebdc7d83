package io.sgs.perf.scenario;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.server.Nodes;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Clients play on while failures come in shuffled rounds. Each failure is timed by the slowest
 * reply around it.
 */
final class Failover {
  private static final Duration CALM = Duration.ofMillis(500);

  private final Trial trial;
  private final Load load;
  private final Nodes nodes;
  private final Duration lease;
  private final Crowd crowd;
  private final FailoverMatches matches;
  private final Random random = new Random();
  private final Map<Failure, Double> slowestMillis = new EnumMap<>(Failure.class);
  private final List<Failure> history = new ArrayList<>();

  private Failover(Trial trial, Load load, FailoverMatches matches) {
    this.trial = trial;
    this.load = load;
    this.nodes = trial.rig().nodes();
    this.lease = nodes.lease();
    this.matches = matches;
    matches.start();
    this.crowd = new Steady(trial, load).crowd();
  }

  static void play(Trial trial, Load load) {
    try (var matches = new FailoverMatches(trial, load.players())) {
      Audit.around(trial, load, () -> new Failover(trial, load, matches).play());
    }
  }

  private Crowd play() {
    Window window;
    try {
      window = trial.watch(crowd, unused -> suffer());
    } catch (LoadFailure failure) {
      List<Failure> last = history.subList(Math.max(0, history.size() - 5), history.size());
      trial.findings().note("The last failures were " + last + ".");
      throw failure;
    }
    if (crowd.get(Count.DISAGREEMENT) != 0) {
      throw new LoadFailure("The members of a channel heard its messages in different orders.");
    }
    report(window);
    return crowd;
  }

  /** The first round is always whole. */
  private void suffer() {
    long endNanos = EpochClock.nanos() + load.duration().toNanos();
    List<Failure> round = new ArrayList<>(load.failures());
    while (history.size() < round.size() || EpochClock.nanos() < endNanos) {
      int place = history.size() % round.size();
      if (place == 0) {
        Collections.shuffle(round, random);
      }
      Failure failure = round.get(place);
      history.add(failure);
      Window around = trial.watch(crowd, unused -> inflictAndRecover(failure));
      slowestMillis.merge(failure, around.millis(Timing.LATENCY, 100), Math::max);
    }
    trial.phase("settle");
    trial.stop(crowd);
    matches.audit();
    trial.awaitSessions(load.clients() + 1L + load.players());
  }

  private void inflictAndRecover(Failure failure) {
    trial.phase(failure.toString());
    int size = nodes.all().size();
    // Some clients are between nodes when it strikes.
    crowd.obey(Order.of(Order.Kind.DISTURB));
    trial.pass(CALM.multipliedBy(random.nextInt(100)).dividedBy(100));
    inflict(failure, matches.chooseVictim(failure, random));
    trial.aimAtNodes();
    nodes.add(size - nodes.all().size());
    trial.aimAtNodes();
    awaitAgreement();
    matches.after(failure);
    long owed = crowd.get(Count.OWED);
    trial.await(
        () -> crowd.get(Count.SETTLED) >= owed && crowd.get(Count.ONLINE) == load.clients(),
        () -> Math.min(crowd.get(Count.SETTLED), owed),
        () ->
            "After the failure '%s', %d clients have a link, and %d messages are overdue."
                .formatted(
                    failure,
                    crowd.get(Count.ONLINE),
                    Math.max(0, owed - crowd.get(Count.SETTLED))));
    trial.pass(CALM);
  }

  private void inflict(Failure failure, ServerProcess node) {
    ScratchDatabase database = nodes.database().scratch();
    switch (failure) {
      case KILL -> nodes.kill(node);
      case PAUSE -> {
        nodes.pause(node);
        trial.pass(lease.dividedBy(3));
        nodes.wake(node);
      }
      case FREEZE -> {
        nodes.pause(node);
        trial.pass(lease.dividedBy(2));
        awaitAgreement();
        nodes.wakeToExit(node);
      }
      case DRAIN -> {
        nodes.drain(node);
        trial.await(
            () -> nodes.sessionsOn(node) == 0,
            () -> nodes.sessionsOn(node),
            () -> "A draining node still has %d sessions.".formatted(nodes.sessionsOn(node)));
        nodes.stop(node);
      }
      case STOP -> nodes.stop(node);
      case RESTART -> {
        database.stop();
        database.startAgain();
      }
      case CRASH -> {
        database.crash();
        trial.pass(lease.plus(CALM));
        database.startAgain();
      }
      case BOTH -> {
        database.crash();
        nodes.kill(node);
        trial.aimAtNodes();
        trial.pass(CALM);
        database.startAgain();
      }
    }
  }

  private void awaitAgreement() {
    long leaseEndNanos = EpochClock.nanos() + lease.toNanos();
    trial.await(
        nodes::agreeOnMembers,
        () -> Math.min(EpochClock.nanos(), leaseEndNanos),
        () -> "The nodes do not agree on which of them are alive.");
  }

  private void report(Window window) {
    Findings findings = trial.findings();
    findings.add("failures", history.size(), Unit.COUNT);
    slowestMillis.forEach(
        (failure, millis) -> findings.add("slowest reply: " + failure, millis, Unit.MILLISECONDS));
    findings.addPercentiles(window, Timing.LATENCY);
    long transfers = crowd.get(Count.OPERATIONS);
    findings.add("transfers", (double) transfers, Unit.COUNT);
    findings.add(
        "broadcast deliveries",
        (double) (crowd.get(Count.SETTLED) - transfers - load.clients()),
        Unit.COUNT);
    findings.add("periodic runs", (double) crowd.get(Count.TICKS), Unit.COUNT);
    findings.add("resumes", (double) crowd.get(Count.RESUMES), Unit.COUNT);
    findings.add("moves by a drain", (double) crowd.get(Count.MOVES), Unit.COUNT);
    findings.note(
        "No message or periodic run was lost or repeated, and each channel had one order.");
    matches.report(findings);
  }
}
