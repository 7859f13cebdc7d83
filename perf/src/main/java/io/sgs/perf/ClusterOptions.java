package io.sgs.perf;

import static java.util.Objects.requireNonNullElse;

import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.scenario.Scenario;
import io.sgs.perf.server.ClusterSpec;
import io.sgs.perf.server.ServerKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that put the world on PostgreSQL. */
final class ClusterOptions {
  private static final Duration MAX_DELAY = Duration.ofMillis(300);

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Run this many nodes on PostgreSQL; 0 is the embedded store (0; failover 3).")
  @Nullable Integer nodes;

  @Option(
      names = "--database",
      paramLabel = "URL",
      description = "Use a temporary schema in this database of yours, and start none.")
  @Nullable String url;

  @Option(
      names = "--postgres",
      paramLabel = "key=value",
      description = "A setting of the database that is started.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--database-delay",
      hidden = true,
      paramLabel = "TIME",
      description = "Add this to each round trip to the database that is started (0).")
  Duration delay = Duration.ZERO;

  /** Null if that server keeps its world to itself. */
  @Nullable ClusterSpec spec(ServerKind kind) {
    int count = count();
    return kind == ServerKind.SGS && count > 0
        ? new ClusterSpec(count, url, settings, delay)
        : null;
  }

  int count() {
    return requireNonNullElse(nodes, url == null ? 0 : 1);
  }

  void check(Scenario scenario, ServerOptions server, int accounts) {
    int count = UsageException.within("--nodes", count(), 0, ClusterSpec.MAX_NODES);
    UsageException.unless(
        !server.settings.containsKey("sgs.cluster.url"),
        "The world is always a temporary one. Name its database with --database, not sgs.cluster.url.");
    UsageException.unless(
        url == null || url.startsWith("jdbc:postgresql:"),
        "--database takes a URL such as jdbc:postgresql://localhost/test?user=me.");
    UsageException.unless(
        settings.isEmpty() || (url == null && nodes != null),
        "--postgres sets up the database that --nodes starts, and does not go with --database.");
    UsageException.unless(
        delay.isZero() || (url == null && count > 0),
        "--database-delay delays the database that --nodes starts, and does not go with --database.");
    UsageException.unless(
        delay.compareTo(MAX_DELAY) <= 0,
        "--database-delay must be at most " + MAX_DELAY.toMillis() + "ms.");
    if (count == 0) {
      return;
    }
    UsageException.unless(
        scenario.traits().runsOnNodes(),
        scenario.name() + " watches one process, so it takes no --nodes.");
    UsageException.unless(
        server.target == null && server.filling() == 0 && !server.isInProcess(),
        "Nodes take no --target, --objects, --timers or in-process transport.");
    UsageException.unless(
        TransferGame.openedLater(accounts) == 0,
        "Nodes take at most " + TransferGame.MAX_OPENED_AT_ONCE + " --accounts.");
    UsageException.unless(
        count == 1
            || !(Endpoint.usesPosts(server.transport) || server.transport.equals(Endpoint.QUIC)),
        "Several nodes are loaded over tcp, tls or ws.");
  }
}
