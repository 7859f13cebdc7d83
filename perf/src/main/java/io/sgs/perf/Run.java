package io.sgs.perf;

import io.sgs.perf.drone.DroneAddress;
import io.sgs.perf.drone.LocalDrone;
import io.sgs.perf.machine.Machine;
import io.sgs.perf.machine.Preflight;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.report.LiveView;
import io.sgs.perf.report.OutputFolder;
import io.sgs.perf.report.Summary;
import io.sgs.perf.scenario.Load;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.server.Release;
import io.sgs.perf.server.ServerJvm;
import io.sgs.perf.server.ServerKind;
import io.sgs.perf.trial.Fleet;
import io.sgs.perf.trial.Observer;
import io.sgs.perf.trial.Outcome;
import io.sgs.perf.trial.Sample;
import io.sgs.perf.trial.Trial;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One {@code sgs load}. The contenders take turns, each time on a fresh server, so that whatever
 * else the machine is doing falls on all alike. The first failure ends the run.
 */
final class Run implements AutoCloseable {
  private final List<Contender> contenders;
  private final LoadOptions options;
  private final LiveView view;
  private final List<LocalDrone> localDrones = new ArrayList<>();
  private final List<DroneAddress> drones = new ArrayList<>();
  private @Nullable OutputFolder folder;

  private Run(List<Contender> contenders, LiveView view) {
    this.contenders = contenders;
    this.options = contenders.get(0).options();
    this.view = view;
  }

  /** Returns the exit status. */
  static int perform(List<String> arguments, PrintWriter out, boolean terminal) {
    try (var run = new Run(Contender.of(arguments), new LiveView(out, terminal))) {
      return run.perform(Secrets.command(arguments));
    }
  }

  private int perform(String command) {
    Instant started = Instant.now();
    options.releases().forEach(Run::prepare);
    checkLimits();
    if (options.otherServers().contains(ServerKind.COLYSEUS)) {
      Colyseus.install(view::say);
    }
    openDrones();
    if (options.out != null) {
      folder = new OutputFolder(options.out);
    }
    Machine machine = Machine.measure(options.server.storeParent);
    if (machine.storeInMemory() && options.server.target == null) {
      view.say(
          "The store is in memory (%s), where a sync costs nothing. Choose a disk with --store-dir."
              .formatted(machine.storeFileSystem()));
    }
    boolean passed = takeTurns();
    Contender first = contenders.get(0);
    var summary =
        new Summary(
            first.scenario().name(),
            first.describe(),
            first.scenario().timed(first.load()),
            options.server.transport,
            command,
            started,
            ServerJvm.describe(options.server.allJvmOptions(null)).stream()
                .map(Secrets::hide)
                .toList(),
            machine,
            contenders.stream()
                .map(Contender::series)
                .filter(series -> !series.runs().isEmpty())
                .toList(),
            passed ? missedThresholds() : List.of());
    view.say(summary.text().stripTrailing());
    if (folder != null) {
      view.say("The report is " + folder.write(summary));
    }
    return !passed ? Main.FAILED : summary.missed().isEmpty() ? Main.PASSED : Main.MISSED_THRESHOLD;
  }

  private static void prepare(Release release) {
    UsageException.unless(
        release.exists(),
        "--against takes netty, threads or colyseus, or a checkout or unpacked archive of SGS. %s is none of these: name the folder that holds bin/sgs."
            .formatted(release.home()));
    release.build();
  }

  private void checkLimits() {
    for (Preflight.Finding finding :
        contenders.stream().flatMap(each -> Needs.check(each).stream()).distinct().toList()) {
      if (finding.fatal()) {
        throw new LoadFailure(finding.toString());
      }
      view.say(finding.toString());
    }
  }

  private void openDrones() {
    GeneratorOptions generator = options.generator;
    options.drones.forEach(
        drone -> drones.add(new DroneAddress(drone.getHost(), drone.getPort(), generator.token())));
    for (int i = 0; i < options.localDrones; i++) {
      localDrones.add(
          new LocalDrone(generator.threads(), generator.sources, generator.botClassPath()));
    }
    localDrones.forEach(drone -> drones.add(drone.open()));
  }

  private boolean takeTurns() {
    for (int run = 1; run <= options.runs; run++) {
      Contender ours = contenders.get(0);
      for (Contender contender : contenders) {
        // Each variant's baselines follow our own server.
        ours = contender.kind() == ServerKind.SGS && contender.release() == null ? contender : ours;
        Load load = contender.loadBeside(ours);
        view.say("Run %d of %d: %s".formatted(run, options.runs, contender.series().label()));
        GeneratorOptions generator = contender.options().generator;
        var fleet = new Fleet(generator.threads(), generator.sources, generator.bots(), drones);
        Outcome outcome =
            Trial.run(
                contender.setup(fleet),
                observer(contender.series().label(), run),
                trial -> contender.scenario().play(trial, load));
        contender.series().runs().add(outcome);
        if (outcome.failure() != null) {
          return false;
        }
      }
    }
    return true;
  }

  private Observer observer(String label, int run) {
    OutputFolder files = folder;
    return new Observer() {
      @Override
      public void sampled(Sample sample) {
        view.show(label, sample);
        if (files != null) {
          files.append(label, run, sample);
        }
      }

      @Override
      public void logged(String line) {
        if (files != null) {
          files.log("[%s, run %d] %s".formatted(label, run, line));
        }
      }
    };
  }

  private List<String> missedThresholds() {
    return contenders.stream()
        .filter(contender -> contender.kind() == ServerKind.SGS && contender.release() == null)
        .flatMap(contender -> contender.options().thresholds.missedBy(contender.series()).stream())
        .toList();
  }

  @Override
  public void close() {
    localDrones.forEach(LocalDrone::close);
    if (folder != null) {
      folder.close();
    }
  }
}
