package io.sgs.perf;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.report.Series;
import io.sgs.perf.scenario.Load;
import io.sgs.perf.scenario.Scenario;
import io.sgs.perf.script.Bots;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.server.ClusterSpec;
import io.sgs.perf.server.Release;
import io.sgs.perf.server.ServerKind;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Fleet;
import io.sgs.perf.trial.Setup;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.wire.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One server in one variant of the load. A run gives each its turn. */
record Contender(
    ServerKind kind,
    @Nullable Release release,
    Scenario scenario,
    LoadOptions options,
    Load load,
    Series series) {
  private static final int MAX_VARIANTS = 100;
  private static final Set<String> OF_THE_WHOLE_RUN =
      Set.of(
          "against",
          "vary",
          "runs",
          "out",
          "drone",
          "drones",
          "token-file",
          "database",
          "transport",
          "store-dir");

  /** Every variant that the command line asks for, each on our server and then on the baselines. */
  static List<Contender> of(List<String> arguments) {
    List<Contender> contenders = new ArrayList<>();
    for (List<String> variant : variants(Arguments.parse(new LoadOptions(), arguments).vary)) {
      var options =
          LoadOptions.parse(
              Stream.concat(arguments.stream(), variant.stream().map(Contender::asArgument))
                  .toList());
      contenders.add(on(ServerKind.SGS, null, options, variant));
      options
          .releases()
          .forEach(release -> contenders.add(on(ServerKind.SGS, release, options, variant)));
      options.otherServers().forEach(kind -> contenders.add(on(kind, null, options, variant)));
    }
    return contenders;
  }

  private static List<List<String>> variants(List<String> varied) {
    List<List<String>> choices = new ArrayList<>();
    long count = 1;
    for (String each : varied) {
      String[] parts = each.split("=", 2);
      UsageException.unless(
          parts.length == 2 && !parts[1].isEmpty(),
          "--vary takes NAME=A,B, such as accounts=1000,4.");
      UsageException.unless(
          !OF_THE_WHOLE_RUN.contains(parts[0]),
          "--" + parts[0] + " holds for the whole run, and cannot be varied.");
      List<String> values =
          Splitter.on(',')
              .splitToStream(parts[1])
              .distinct()
              .map(value -> parts[0] + "=" + value)
              .toList();
      count *= values.size();
      UsageException.unless(
          count <= MAX_VARIANTS, "--vary may make at most " + MAX_VARIANTS + " variants.");
      choices.add(values);
    }
    return Lists.cartesianProduct(choices);
  }

  /** Settings have dots in their names, and options have none. */
  private static String asArgument(String choice) {
    return (choice.substring(0, choice.indexOf('=')).contains(".") ? "-D" : "--") + choice;
  }

  private static Contender on(
      ServerKind kind, @Nullable Release release, LoadOptions options, List<String> variant) {
    Scenario scenario =
        kind == ServerKind.SGS ? options.scenario() : options.scenario().onBaseline();
    Load load = options.sizes.load(scenario, options.choice(kind), options.thresholds.p99);
    if (load.shape().bot() != null) {
      try {
        var unused = Bots.load(load.shape().bot(), options.generator.bots());
      } catch (IllegalArgumentException e) {
        throw new UsageException(String.valueOf(e.getMessage()));
      }
    }
    String server = options.server.target == null ? kind.label() : "target";
    if (release != null) {
      server += " in " + release.home();
    }
    if (!scenario.equals(options.scenario())) {
      server += " (" + scenario.name() + ")";
    } else if (options.server.isInProcess()) {
      server += " (in-process)";
    }
    if (kind != ServerKind.COLYSEUS
        && !options.server.transportOf(kind).equals(options.server.transport)) {
      server += " over " + options.server.transportOf(kind);
    }
    List<String> shown = variant.stream().map(Secrets::hide).toList();
    return new Contender(
        kind, release, scenario, options, load, new Series(server, shown, new ArrayList<>()));
  }

  /** A baseline has no game to fill its packets, so it sends as many bytes as {@code ours} did. */
  Load loadBeside(Contender ours) {
    Figure bytes = ours.series.median(Figure.TICK_BYTES).orElse(null);
    if (kind == ServerKind.SGS || bytes == null) {
      return load;
    }
    int bodyBytes = (int) Math.round(bytes.value()) - Frames.HEADER_BYTES;
    return load.with(load.shape().sized(Math.max(Stamp.BYTES, bodyBytes)));
  }

  String transport() {
    return options.server.transportOf(kind);
  }

  @Nullable ClusterSpec cluster() {
    return options.cluster.spec(kind);
  }

  Setup setup(Fleet fleet) {
    ServerOptions server = options.server;
    return new Setup(
        server.spec(kind, release, scenario, load),
        cluster(),
        server.endpoint(kind, scenario),
        server.storeParent,
        kind == ServerKind.SGS
            ? server.filling() + TransferGame.openedLater(load.shape().accounts())
            : 0,
        fleet,
        options.patience,
        !server.jvmOptions.isEmpty());
  }

  /** The load in a sentence. */
  String describe() {
    Shape shape = load.shape();
    List<String> parts = new ArrayList<>();
    if (!scenario.isSearch()) {
      parts.add(Unit.COUNT.format(shape.clients()) + " clients");
    }
    parts.addAll(scenario.details(load));
    ClusterSpec cluster = cluster();
    if (cluster != null) {
      parts.add(cluster.nodes() + (cluster.nodes() == 1 ? " node" : " nodes") + " on PostgreSQL");
    }
    if (shape.resumable()) {
      parts.add("resumable");
    }
    parts.add(
        options.server.isInProcess()
            ? "in-process: no sockets, and the server's figures include its clients"
            : "over " + options.server.transport);
    return "%s (%s%s)"
        .formatted(
            scenario.traits().description(),
            series.variant().isEmpty() ? "" : "in the first variant, ",
            String.join(", ", parts));
  }
}
