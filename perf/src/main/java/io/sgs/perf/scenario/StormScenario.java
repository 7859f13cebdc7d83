package io.sgs.perf.scenario;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.util.List;

/** Everyone logs in at once and later drops at once, while bystanders time the stalls. */
@Traits(
    name = "storm",
    description = "all log in at once, and later all drop at once",
    timed = "logins",
    clients = 10_000,
    warmUpSeconds = 1,
    seconds = 2,
    logsInAtOnce = true)
final class StormScenario implements Scenario {
  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(
        !options.resumable,
        "--resumable does not go with storm, whose sessions must end with their links.");
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return IdleScenario.silentClient(load);
  }

  @Override
  public List<String> details(Load load) {
    return load.describeRateIfAny();
  }

  @Override
  public void play(Trial trial, Load load) {
    new Course(trial, load).play();
  }

  private static final class Course {
    private final Trial trial;
    private final Load load;
    private final Findings findings;
    private final Crowd bystanders;
    private final Crowd crowd;

    Course(Trial trial, Load load) {
      this.trial = trial;
      this.load = load;
      findings = trial.findings();
      trial.phase("warm-up");
      bystanders = Bystanders.start(trial, load);
      crowd = trial.crowd(load.script(), load.shape());
    }

    void play() {
      trial.pass(load.warmUp());
      watchBystanders("logins", this::logIn);
      watchBystanders("drop", this::drop);
      trial.phase("settle");
      trial.stop(bystanders);
    }

    /** The window runs on past the event, to take in the answers that it held up. */
    private void watchBystanders(String event, Runnable action) {
      trial.phase(event);
      Window window =
          trial.watch(
              bystanders,
              unused -> {
                action.run();
                trial.pass(load.duration());
              });
      findings.add(
          "bystanders' p99, " + event, window.millis(Timing.LATENCY, 99), Unit.MILLISECONDS);
      findings.add(
          "bystanders' max, " + event, window.millis(Timing.LATENCY, 100), Unit.MILLISECONDS);
      findings.add(
          "longest loop lag, " + event,
          window.peak(Gauges::maxLoopLagNanos) / 1e6,
          Unit.MILLISECONDS);
    }

    private void logIn() {
      Window logins =
          trial.watch(
              crowd,
              unused -> {
                double millis = trial.logIn(crowd, Order.Kind.STORM, load.clients(), load.ramp());
                findings.add("logging in", millis, Unit.MILLISECONDS);
                findings.add("logins", load.clients() * 1000.0 / millis, Unit.PER_SECOND);
              });
      findings.addPercentiles(logins, Timing.LOGIN);
      findings.add(
          "server CPU per login",
          logins.gaugeGrowth(Gauges::cpuNanos) / 1e3 / load.clients(),
          Unit.MICROSECONDS);
      findings.noteGeneratorLimit(logins);
    }

    private void drop() {
      Window dropping =
          trial.watch(
              crowd,
              unused -> {
                crowd.obey(Order.of(Order.Kind.DROP));
                trial.settle(crowd);
                trial.awaitSessions(Bystanders.COUNT);
              });
      if (trial.rig().server() != null) {
        findings.add("dropping", dropping.seconds() * 1000, Unit.MILLISECONDS);
      }
    }
  }
}
