package io.sgs.perf;

import com.google.common.net.HostAndPort;
import io.sgs.perf.drone.Drone;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.game.WorldFiller;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.machine.Machine;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.scenario.Load;
import io.sgs.perf.scenario.Scenario;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.server.Release;
import io.sgs.perf.server.ServerJvm;
import io.sgs.perf.server.ServerKind;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.server.ServerSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which server takes the load. */
final class ServerOptions {
  private static final List<String> TRANSPORTS =
      List.of(
          Endpoint.TCP,
          Endpoint.TLS,
          Endpoint.WEB_SOCKET,
          Endpoint.STREAMED,
          Endpoint.POLLED,
          Endpoint.QUIC,
          Endpoint.IN_PROCESS);
  private static final String TOKEN_VARIABLE = "SGS_WEB_TOKEN";
  private static final String TOKEN_KEY = "sgs.web.token";

  private final String throwawayToken = Drone.newToken();

  @Option(names = "--heap", paramLabel = "SIZE", description = "The server's heap, as for -Xmx.")
  @Nullable String heap;

  @Option(names = "-D", paramLabel = "key=value", description = "A setting of the server.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "-J",
      paramLabel = "OPTION",
      description = "For the JVM of each server, after conf/jvm.options.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--app",
      paramLabel = "FILE",
      description = "Serve your game's properties file, on a temporary store.")
  @Nullable Path app;

  @Option(
      names = "--target",
      paramLabel = "HOST:PORT",
      description = "Start no server, and load this one of yours.")
  @Nullable HostAndPort target;

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description =
          "tcp, tls, ws, sse, poll, webtransport, or in-process: no sockets, with the clients in the server's JVM.")
  String transport = Endpoint.TCP;

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "Where the server listens, for drones on other machines (127.0.0.1).")
  String listen = "127.0.0.1";

  @Option(
      names = "--objects",
      paramLabel = "N",
      description = "First store this many unused objects, then time a new boot.")
  int objects;

  @Option(
      names = "--timers",
      paramLabel = "N",
      description = "The same with tasks that are due in a year.")
  int timers;

  @Option(
      names = "--store-dir",
      paramLabel = "DIR",
      description = "Where the temporary store goes.")
  Path storeParent = Machine.defaultStoreParent();

  boolean isForeignGame() {
    return app != null || target != null;
  }

  boolean isInProcess() {
    return transport.equals(Endpoint.IN_PROCESS);
  }

  long filling() {
    return (long) objects + timers;
  }

  void check(Scenario scenario) {
    UsageException.unless(
        TRANSPORTS.contains(transport),
        "--transport must be one of " + String.join(", ", TRANSPORTS) + ".");
    UsageException.unless(
        heap == null || heap.matches("\\d+[kKmMgG]"), "--heap must be a size such as 128m or 2g.");
    UsageException.unless(objects >= 0 && timers >= 0, "--objects and --timers must be 0 or more.");
    UsageException.unless(
        filling() == 0 || !isForeignGame(), "--objects and --timers fill the built-in games only.");
    UsageException.unless(
        app == null || Files.isRegularFile(app), "There is no file " + app + " (--app).");
    UsageException.unless(
        Files.isDirectory(storeParent), "There is no folder " + storeParent + " (--store-dir).");
    UsageException.unless(
        target == null
            || (app == null
                && heap == null
                && settings.isEmpty()
                && jvmOptions.isEmpty()
                && !isInProcess()),
        "--target starts no server, so it takes no --app, --heap, -D, -J or in-process transport.");
    UsageException.unless(
        !scenario.traits().usesBackEnd() || !Endpoint.usesWebPort(transport) || token() != null,
        scenario.name()
            + " publishes through the routes for a back end. Put the server's sgs.web.token in the variable "
            + TOKEN_VARIABLE
            + ".");
    UsageException.unless(
        !settings.containsKey("sgs.app.root"),
        "The store is always a temporary one. Place it with --store-dir, not sgs.app.root.");
  }

  private @Nullable String token() {
    return target == null
        ? settings.getOrDefault(TOKEN_KEY, throwawayToken)
        : System.getenv(TOKEN_VARIABLE);
  }

  /** Each baseline speaks one transport, whichever ours is loaded over. */
  String transportOf(ServerKind kind) {
    return switch (kind) {
      case SGS -> transport;
      case NETTY, THREADS -> Endpoint.TCP;
      case COLYSEUS -> Endpoint.COLYSEUS;
    };
  }

  Endpoint endpoint(ServerKind kind, Scenario scenario) {
    String name = transportOf(kind);
    String token = scenario.traits().usesBackEnd() && Endpoint.usesWebPort(name) ? token() : null;
    return target == null
        ? new Endpoint(name, listen, List.of(0), null, token)
        : new Endpoint(name, target.getHost(), List.of(target.getPort()), null, token);
  }

  List<String> allJvmOptions(@Nullable Release release) {
    return target == null ? ServerJvm.options(release, heap, jvmOptions) : List.of();
  }

  /** Null if the server is not ours to start. */
  @Nullable ServerSpec spec(
      ServerKind kind, @Nullable Release release, Scenario scenario, Load load) {
    Shape shape = load.shape();
    if (target != null) {
      return null;
    }
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("sgs.net.address", listen);
    properties.put("sgs.net.port", "0");
    // Whatever database the game's file names is not ours to fill.
    properties.put("sgs.cluster.url", "");
    // The store is new, so no client has an account yet.
    properties.put("sgs.auth.password.register", "true");
    if (app == null) {
      properties.put("sgs.app.name", scenario.name());
      properties.put("sgs.app.listener", scenario.game(load).getName());
      properties.put(TransferGame.ACCOUNTS_KEY, Integer.toString(shape.accounts()));
      properties.put(WorldFiller.OBJECTS_KEY, Integer.toString(objects));
      properties.put(WorldFiller.TIMERS_KEY, Integer.toString(timers));
    }
    properties.putAll(scenario.settings(load));
    if (load.reloads() > 0) {
      properties.put(ServerProcess.MAY_RELOAD_KEY, "true");
    }
    properties.putAll(transportSettings(kind, scenario, load));
    properties.putAll(settings);
    String baselineGame =
        switch (kind) {
          case SGS -> ServerSpec.NO_BASELINE;
          case NETTY, THREADS -> scenario.traits().rules().getName();
          case COLYSEUS -> scenario.traits().colyseusGame().name();
        };
    return new ServerSpec(kind, release, baselineGame, app, properties, allJvmOptions(release));
  }

  private Map<String, String> transportSettings(ServerKind kind, Scenario scenario, Load load) {
    Shape shape = load.shape();
    Endpoint endpoint = endpoint(kind, scenario);
    Map<String, String> properties = new LinkedHashMap<>();
    if (Endpoint.usesWebPort(endpoint.transport())) {
      properties.put(ServerProcess.ON_WEB_PORT_KEY, "true");
      properties.put("sgs.web.address", listen);
      properties.put("sgs.web.port", "0");
    } else if (endpoint.transport().equals(Endpoint.QUIC)) {
      properties.put(ServerProcess.ON_UDP_PORT_KEY, "true");
      properties.put("sgs.web.address", listen);
      properties.put("sgs.web.port", "0");
      properties.put("sgs.webtransport.port", "0");
    } else if (endpoint.transport().equals(Endpoint.TLS)) {
      properties.put("sgs.net.tls", "true");
    } else if (kind == ServerKind.COLYSEUS) {
      int roomSize = shape.channelSize();
      properties.put(Colyseus.ROOMS_KEY, Integer.toString((shape.clients() - 1) / roomSize + 1));
    }
    if (endpoint.token() != null) {
      properties.put(TOKEN_KEY, endpoint.token());
    }
    return properties;
  }
}
