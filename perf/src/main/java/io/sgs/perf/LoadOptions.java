package io.sgs.perf;

import com.google.common.net.HostAndPort;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.scenario.Scenario;
import io.sgs.perf.scenario.Scenarios;
import io.sgs.perf.scenario.ServerChoice;
import io.sgs.perf.scenario.SizeOptions;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.server.Release;
import io.sgs.perf.server.ServerKind;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code sgs load}. */
@Command(
    name = "sgs load",
    sortOptions = false,
    customSynopsis = {
      "sgs load SCENARIO [OPTION]...",
      "       sgs load overload [--cases NAME,...] [OPTION]...",
      "       sgs load drone [--listen HOST:PORT] [OPTION]..."
    },
    optionListHeading = "%nOptions, with their defaults in brackets:%n",
    footer =
        "%nExits with 0 if the run passed, 1 if it failed, 2 for a wrong command line, and 3 if it missed a threshold.")
final class LoadOptions {
  @Parameters(paramLabel = "SCENARIO", hidden = true)
  String scenario = "";

  @Mixin SizeOptions sizes = new SizeOptions();
  @Mixin ServerOptions server = new ServerOptions();
  @Mixin ClusterOptions cluster = new ClusterOptions();

  @Option(
      names = "--against",
      split = ",",
      paramLabel = "SERVER",
      description =
          "Also load a baseline, in turns: netty, threads, colyseus, or the folder of another SGS checkout or archive.")
  List<String> against = new ArrayList<>();

  @Option(
      names = "--vary",
      paramLabel = "NAME=A,B",
      description = "Compare values of an option or a setting, in turns: accounts=1000,4.")
  List<String> vary = new ArrayList<>();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Repeat on fresh servers, and report the medians (1).")
  int runs = 1;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Leave samples.csv, summary.json, report.html and server.log here.")
  @Nullable Path out;

  @Mixin Thresholds thresholds = new Thresholds();

  @Option(
      names = "--patience",
      paramLabel = "TIME",
      description = "How long to wait without progress before a message counts as lost (30s).")
  Duration patience = Duration.ofSeconds(30);

  @Option(
      names = "--drones",
      paramLabel = "N",
      description = "Run the clients in this many processes on this machine.")
  int localDrones;

  @Option(
      names = "--drone",
      split = ",",
      paramLabel = "HOST:PORT",
      description = "Run the clients on drones that are already listening.")
  List<HostAndPort> drones = new ArrayList<>();

  @Mixin GeneratorOptions generator = new GeneratorOptions();

  static LoadOptions parse(List<String> arguments) {
    String[] preset = Arguments.parse(new LoadOptions(), arguments).scenario().traits().presets();
    LoadOptions options =
        Arguments.parse(
            new LoadOptions(), Stream.concat(Arrays.stream(preset), arguments.stream()).toList());
    options.check();
    return options;
  }

  static void printHelp(PrintWriter out) {
    CommandLine parser = Arguments.parser(new LoadOptions());
    Stream<String> scenarios =
        Scenarios.ALL.stream()
            .map(each -> "  %-10s%s".formatted(each.name(), each.traits().description()));
    parser
        .getCommandSpec()
        .usageMessage()
        .description(Stream.concat(Stream.of("", "Scenarios:"), scenarios).toArray(String[]::new));
    parser.usage(out);
  }

  Scenario scenario() {
    return Scenarios.named(scenario);
  }

  ServerChoice choice(ServerKind kind) {
    return new ServerChoice(
        kind,
        server.app != null,
        server.target != null,
        server.transport,
        cluster.count(),
        cluster.url != null,
        !releases().isEmpty());
  }

  /** The baselines that are not SGS. */
  List<ServerKind> otherServers() {
    return against.stream().flatMap(name -> otherServer(name).stream()).distinct().toList();
  }

  /** The baselines that are other releases of SGS. */
  List<Release> releases() {
    return against.stream()
        .filter(name -> otherServer(name).isEmpty())
        .map(name -> new Release(Path.of(name)))
        .distinct()
        .toList();
  }

  private static Optional<ServerKind> otherServer(String name) {
    return Arrays.stream(ServerKind.values())
        .filter(kind -> kind != ServerKind.SGS && kind.label().equalsIgnoreCase(name))
        .findFirst();
  }

  private void check() {
    server.check(scenario());
    sizes.configure(scenario(), choice(ServerKind.SGS));
    cluster.check(scenario(), server, sizes.accounts);
    UsageException.within("--runs", runs, 1, 1000);
    UsageException.within("--drones", localDrones, 0, 256);
    UsageException.unless(
        otherServers().isEmpty() || !scenario().traits().needsSgs(),
        "Only SGS can run %s, so it takes no --against but another SGS's folder."
            .formatted(scenario));
    UsageException.unless(
        sizes.reloads == 0
            || (against.isEmpty()
                && server.target == null
                && cluster.count() == 0
                && server.filling() + TransferGame.openedLater(sizes.accounts) == 0),
        "--reloads takes no --against, --target, --nodes, --objects or --timers, and at most 100000 accounts.");
    UsageException.unless(!patience.isZero(), "--patience must be more than 0.");
    UsageException.unless(
        releases().isEmpty() || server.app == null,
        "Another release may use the ports and backup folder of your real server, so --against DIR takes no --app.");
    UsageException.unless(
        !otherServers().contains(ServerKind.COLYSEUS)
            || (scenario().traits().colyseusGame() != Colyseus.Game.NONE
                && server.transport.equals(Endpoint.WEB_SOCKET)
                && server.app == null),
        "--against colyseus goes with %s, --transport ws, and no --app."
            .formatted(
                Scenarios.list(each -> each.traits().colyseusGame() != Colyseus.Game.NONE, "or")));
    UsageException.unless(
        against.isEmpty() || server.target == null,
        "--against starts servers, so it does not go with --target.");
    UsageException.unless(
        !server.isInProcess() || (otherServers().isEmpty() && drones.isEmpty() && localDrones == 0),
        "The in-process transport takes no --against but another SGS's folder, and no drones.");
  }
}
