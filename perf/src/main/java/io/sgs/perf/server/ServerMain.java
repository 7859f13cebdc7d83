package io.sgs.perf.server;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.Node;
import io.sgs.engine.boot.ReloadException;
import io.sgs.engine.boot.Stores;
import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.perf.baseline.NettyBaseline;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.baseline.ThreadsBaseline;
import io.sgs.perf.game.WorldFiller;
import io.sgs.perf.process.Parent;
import io.sgs.perf.process.TempFolder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The main class of a {@link ServerProcess}. */
public final class ServerMain {
  static final String READ = "read";
  static final String READ_LIVE = "read-live";
  static final String TICK_ON = "tick-on";
  static final String TICK_OFF = "tick-off";
  static final String FILLED = "filled";
  static final String DRONE = "drone";
  static final String NODES = "nodes";
  static final String LEASE = "lease";
  static final String ROOMS = "rooms";
  static final String ROOM_GAUGES = "room-gauges";
  static final String DRAIN = "drain";
  static final String HOLD = "hold";
  static final String RELOAD = "reload";
  static final String FOOTPRINT = "footprint";
  static final String BUSY = "busy";
  static final String STOP = "stop";

  private record Hosted(int port, Probe probe, @Nullable Node node) {}

  private ServerMain() {}

  /**
   * Takes the kind, the class of a baseline's rules, the temporary folder, the app's file, and
   * settings.
   */
  public static void main(String[] arguments) throws InterruptedException {
    var parent = new Parent(() -> TempFolder.delete(Path.of(arguments[2])));
    var properties = new Properties();
    for (String setting : List.of(arguments).subList(4, arguments.length)) {
      String[] parts = setting.split("=", 2);
      properties.setProperty(parts[0], parts[1]);
    }
    if (properties.containsKey(ServerProcess.MAY_RELOAD_KEY)) {
      Thread.currentThread().setContextClassLoader(new GamelessLoader());
      if (arguments[3].isEmpty()) {
        properties.putIfAbsent(Settings.APP_CLASSPATH.key(), GamelessLoader.builtInGames());
      }
    }
    System.getProperties().putAll(properties);
    try {
      long startNanos = System.nanoTime();
      Config config =
          arguments[3].isEmpty()
              ? Config.of(properties)
              : GameIsolation.load(Path.of(arguments[3]), properties, Path.of(arguments[2]));
      Hosted server = host(ServerKind.valueOf(arguments[0]), arguments[1], config);
      parent.answer(server.port() + " " + (System.nanoTime() - startNanos));
      server.probe().setTicking(true);
      serve(parent, server);
      System.exit(0);
    } catch (IOException | RuntimeException e) {
      if (e.getCause() != null || e.getMessage() == null) {
        LoggerFactory.getLogger(ServerMain.class).error("The server cannot run.", e);
      }
      System.out.println(e.getMessage());
      System.exit(1);
    }
  }

  private static Hosted host(ServerKind kind, String rules, Config config) throws IOException {
    InetSocketAddress address = config.acceptors().get(0).address();
    int readBufferBytes = config.get(Settings.NET_READ_BUFFER);
    return switch (kind) {
      case SGS -> {
        Thread.currentThread().setContextClassLoader(config.classLoader());
        Node node =
            Boolean.getBoolean(ServerProcess.MAY_HOLD_KEY)
                ? Node.start(config, () -> HeldStore.around(Stores.openEmbedded(config)))
                : Node.start(config);
        var unused = node.termination().exceptionally(ServerMain::exit);
        int port = Boolean.getBoolean(ServerProcess.ON_WEB_PORT_KEY) ? node.webPort() : node.port();
        if (Boolean.getBoolean(ServerProcess.ON_UDP_PORT_KEY)) {
          port = node.webTransportPort();
        }
        yield new Hosted(
            port,
            new Probe(node.net().eventLoops(), node::sessionCount)
                .withRoomFor(node.net().maxConnections())
                .withStore(() -> StoreWork.of(node.engine().batchCounts(), node.engine().aborts())),
            node);
      }
      case NETTY -> {
        var netty =
            new NettyBaseline(
                Rules.named(rules), address, config.get(Settings.NET_THREADS), readBufferBytes);
        yield new Hosted(netty.port(), new Probe(netty.eventLoops(), netty::sessionCount), null);
      }
      case COLYSEUS -> throw new IllegalArgumentException("Colyseus does not run in a JVM.");
      case THREADS -> {
        var threads = new ThreadsBaseline(Rules.named(rules), address, readBufferBytes);
        var timer = List.of(Executors.newSingleThreadScheduledExecutor());
        yield new Hosted(threads.port(), new Probe(timer, threads::sessionCount), null);
      }
    };
  }

  private static @Nullable Void exit(Throwable failure) {
    System.out.println("The server failed: " + failure);
    Runtime.getRuntime().halt(1);
    throw new AssertionError(failure);
  }

  private static Cluster cluster(Hosted server) {
    return ((SharedStore) requireNonNull(server.node()).engine().parts().store()).cluster();
  }

  private static String reload(Node node) {
    try {
      return node.reload();
    } catch (ReloadException refusal) {
      if (refusal.reason() != ReloadException.Reason.BUSY) {
        throw refusal; // No later reload would fare better, so this ends the run.
      }
      LoggerFactory.getLogger(ServerMain.class).warn("{}", refusal.getMessage());
      return BUSY;
    }
  }

  private static void serve(Parent parent, Hosted server) throws IOException, InterruptedException {
    while (true) {
      String[] question = parent.nextQuestion().split(" ", -1);
      String answer = "done";
      switch (question[0]) {
        case READ -> answer = server.probe().read();
        case READ_LIVE -> answer = server.probe().readLive();
        case TICK_ON, TICK_OFF -> server.probe().setTicking(question[0].equals(TICK_ON));
        case FILLED -> answer = Long.toString(WorldFiller.progress());
        case DRONE ->
            answer =
                "" + InProcessTransport.openDrone(requireNonNull(server.node()).net(), question[1]);
        case NODES ->
            answer =
                ""
                    + cluster(server).members().stream()
                        .filter(node -> node.state() != Cluster.State.GONE)
                        .count();
        case LEASE -> answer = "" + cluster(server).lease().toMillis();
        case ROOMS ->
            answer = "" + requireNonNull(server.node()).engine().parts().rooms().rows().size();
        case ROOM_GAUGES -> answer = RoomGauges.read(server.node()).toLine();
        case DRAIN -> requireNonNull(server.node()).drain(Duration.ofSeconds(4));
        case HOLD -> HeldStore.startHolding();
        case RELOAD -> answer = reload(requireNonNull(server.node()));
        case FOOTPRINT -> answer = server.probe().readFootprint();
        case STOP -> {
          if (server.node() != null) {
            server.node().close();
          }
          parent.answer(answer);
          return;
        }
        default -> throw new IllegalArgumentException("Unknown question " + question[0]);
      }
      parent.answer(answer);
    }
  }
}
