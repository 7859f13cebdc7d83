package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.admin.Admin;
import io.sgs.engine.admin.AdminFiles;
import io.sgs.engine.boot.Ports.Port;
import io.sgs.engine.classpath.GameClassLoader;
import io.sgs.engine.config.AcceptorConfig;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.net.NetServer;
import io.sgs.engine.net.PortGateway;
import io.sgs.engine.net.ReservedPort;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.runtime.StallDetector;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Observer;
import io.sgs.engine.store.RocksBackups;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.TestHooks;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** A whole server: an engine on RocksDB and real threads, behind its ports. */
public final class Node implements AutoCloseable {
  private static final Logger log = QueuedLogger.of(Node.class);

  private record Held(ReservedPort holder, Port port, SessionProtocol protocol) {}

  private final Config config;
  private final ThreadedPlatform platform;
  private final GameFailures failures;
  private final NetServer net;
  private final ProtocolStacks protocols;
  private final List<Port> ports = new ArrayList<>();
  private final List<Held> held = new ArrayList<>(); // Only the start writes it.
  private final CompletableFuture<@Nullable Void> closing = new CompletableFuture<>();
  private final CompletableFuture<@Nullable Void> termination = new CompletableFuture<>();

  // These are set during the start, before any connection is accepted.
  private volatile @Nullable Store store;
  private volatile @Nullable Engine engine;
  private volatile @Nullable Admin admin;
  private volatile @Nullable Reloader reloader;
  private volatile WebTransportModule.@Nullable Port webTransport;

  @GuardedBy("this")
  private boolean closed;

  private Node(Config config, Clock clock, @Nullable Development dev) {
    this.config = config;
    this.protocols = new ProtocolStacks(config, dev == null ? null : dev.routes());
    this.platform =
        new ThreadedPlatform(
            config.classLoader(), clock, dev == null ? Duration.ZERO : Development.LONGEST_PAUSE);
    this.failures = dev == null ? GameFailures.logged(platform) : dev.failures();
    this.net = Ports.newServer(config, new LateGateway(() -> engine().gateway()));
  }

  /**
   * Starts a server, and returns once it takes logins.
   *
   * @throws BootException if it cannot start
   */
  public static Node start(Config config) {
    return start(config, () -> Stores.open(config));
  }

  /** As {@link #start(Config)}, on another store. The node closes it. */
  public static Node start(Config config, Supplier<Store> store) {
    return start(config, store, Clock.SYSTEM, null);
  }

  /** As {@link #start(Config)}, for a test that sets the date. The clock must keep real pace. */
  public static Node startOnClock(Config config, Clock clock) {
    return start(config, () -> Stores.open(config), clock, null);
  }

  /** As {@link #start(Config)}, for {@code sgs dev}. */
  public static Node startInDevelopment(Config config, Development dev) {
    return start(config, () -> Stores.open(config), dev.clock(), dev);
  }

  private static Node start(
      Config config, Supplier<Store> store, Clock clock, @Nullable Development dev) {
    var game = new Game(config);
    var node = new Node(config, clock, dev);
    if (dev != null) {
      dev.created().accept(node);
    }
    try {
      node.boot(game, store);
      return node;
    } catch (RuntimeException | Error failure) {
      node.close();
      if (failure instanceof EngineFailure explained) {
        throw BootException.stopped(explained);
      }
      throw failure;
    }
  }

  /** Ports are taken first, so that finding one in use leaves the data untouched. */
  private void boot(Game game, Supplier<Store> openStore) {
    ProtocolStacks.checkCertificateIsUsed(config);
    for (AcceptorConfig acceptor : config.acceptors()) {
      var gateway = new LateGateway(() -> engine().role().gatewayOf(acceptor.name()));
      SessionProtocol protocol = protocols.build(config, acceptor, this::engine);
      take(acceptor, new PortGateway(gateway, protocol));
    }
    if (config.get(Settings.WEBTRANSPORT_PORT).isPresent()) {
      webTransport = openWebTransport();
    }
    Admin adminPort = Ports.bindAdmin(config);
    admin = adminPort;
    Store opened = openStore.get();
    store = opened;
    AdminFiles.remove(config);
    Observer observer = adminPort == null ? Observer.NONE : adminPort.observer();
    var hooks = new Engine.Hooks(failures, observer, TestHooks.NONE);
    var started = new Engine(game, opened, platform, hooks);
    started.role().listensOn(ports);
    protocols.admitOrigins(started.role()::isPeerOrigin);
    engine = started;
    reloader = new Reloader(config, started);
    stopAt(net.failure(), started);
    if (adminPort != null) {
      stopAt(adminPort.failure(), started);
      attach(adminPort, started);
    }
    started.boot(this::listenOnHeldPorts);
    StallDetector stalls = started.watchHealth(net.eventLoops(), platform);
    net.startAccepting();
    if (adminPort != null) {
      adminPort.ready(stalls::isStalled);
    }
    var unused = started.fatal().thenRun(this::closeSoon);
    if (game.letsAnyoneIn()) {
      LoginSettings.unusedIssuerWarning(config).or(this::exposureWarning).ifPresent(log::warn);
    }
    log.info(
        "{} is ready on {}",
        config.get(Settings.APP_NAME),
        ports.stream().map(Port::toString).collect(Collectors.joining(", ")));
    if (webTransport != null) {
      log.info("WebTransport is on UDP port {}.", webTransportPort());
    }
    if (adminPort != null) {
      log.info("{}", adminPort);
    }
    if (config.classLoader() instanceof GameClassLoader) {
      log.info("Build {} is serving.", build());
    }
  }

  /** The web port's gateway serves it, so a cluster sends its clients to other nodes' web ports. */
  private WebTransportModule.Port openWebTransport() {
    Port web =
        ports.stream()
            .filter(port -> port.acceptor().isWeb())
            .findFirst()
            .orElseThrow(
                () ->
                    new BootException(
                        "sgs.webtransport.port is set, but there is no web port to offer it to browsers. Set sgs.web.port."));
    var gateway = new LateGateway(() -> engine().role().gatewayOf(AcceptorConfig.WEB));
    return protocols.openWebTransport(config, net, web.address(), gateway);
  }

  /** A server that checks no logins is private only on loopback, and with no proxy before it. */
  private Optional<String> exposureWarning() {
    if (!config.get(Settings.WEB_FORWARDED_PROXIES).isEmpty()) {
      return Optional.of(
          "Anyone who can reach a proxy in sgs.web.forwarded.proxies may log in under any name. Set sgs.app.authenticators.");
    }
    return ports.stream().allMatch(port -> port.address().getAddress().isLoopbackAddress())
        ? Optional.empty()
        : Optional.of(
            "Anyone who can reach this machine may log in under any name. Set sgs.app.authenticators, or keep to a loopback address.");
  }

  /**
   * A lone server's clients have nowhere else to go, so they wait in the kernel while it boots. A
   * node of a cluster refuses them until it has joined, so that they and balancers try another.
   */
  private void take(AcceptorConfig acceptor, SessionProtocol protocol) {
    if (config.get(Settings.CLUSTER_URL).isEmpty()) {
      ports.add(Ports.bind(net, new Port(acceptor, acceptor.address()), protocol));
      return;
    }
    ReservedPort holder = Ports.hold(acceptor);
    var port = new Port(acceptor, holder.address());
    held.add(new Held(holder, port, protocol));
    ports.add(port);
  }

  private void listenOnHeldPorts() {
    for (Held each : held) {
      each.holder.close();
      Ports.bind(net, each.port, each.protocol);
    }
  }

  private static void stopAt(CompletableFuture<Throwable> loopFailure, Engine engine) {
    var unused =
        loopFailure.thenAccept(
            cause ->
                engine
                    .fatal()
                    .complete(
                        cause instanceof OutOfMemoryError
                            ? cause
                            : BootException.inEventLoop(cause)));
  }

  private void attach(Admin port, Engine started) {
    try {
      port.attach(
          started.parts(),
          net.eventLoops(),
          requireNonNull(reloader),
          this::backUp,
          this::closeSoon);
    } catch (IOException failure) {
      throw new BootException(requireNonNull(failure.getMessage()));
    }
  }

  private void closeSoon() {
    new Thread(this::close, "sgs-stop").start();
  }

  public Engine engine() {
    return requireNonNull(engine);
  }

  /**
   * Adds a backup to {@code sgs.backup.folder} while play goes on. It blocks until that is done.
   *
   * @throws IOException if it fails, which does the server no harm
   */
  public RocksBackups.Backup backUp() throws IOException {
    return Stores.backUp(requireNonNull(store), config);
  }

  /**
   * Moves to the build that is now on the class path, and returns a sentence that says so.
   *
   * @throws ReloadException if that build is refused, and the old one serves on
   */
  public String reload() {
    return requireNonNull(reloader).reload();
  }

  /** The configuration of the build that is serving. */
  public Config config() {
    return requireNonNull(reloader).config();
  }

  /** The id of the build that is serving. */
  public String build() {
    return requireNonNull(reloader).serving();
  }

  /** Has a node of a cluster turn logins away, and move its resumable sessions within that time. */
  public void drain(Duration time) {
    engine().role().drain(time);
  }

  public NetServer net() {
    return net;
  }

  /** Whether a transaction or a tick is far past its time limit, and still running. */
  public boolean hasStuckWorker() {
    return platform.hasStuckWorker();
  }

  public List<Port> ports() {
    return List.copyOf(ports);
  }

  /** The main acceptor's port. */
  public int port() {
    return port(AcceptorConfig.MAIN);
  }

  public int webPort() {
    if (ports.stream().noneMatch(port -> port.acceptor().isWeb())) {
      throw new IllegalStateException("There is no web port. Set sgs.web.port.");
    }
    return port(AcceptorConfig.WEB);
  }

  public int webTransportPort() {
    WebTransportModule.Port open = webTransport;
    if (open == null) {
      throw new IllegalStateException("WebTransport is off. Set sgs.webtransport.port.");
    }
    return open.number();
  }

  public int adminPort() {
    Admin open = admin;
    if (open == null) {
      throw new IllegalStateException("There is no admin port. Set sgs.admin.port.");
    }
    return open.port();
  }

  public int port(String acceptor) {
    return ports.stream()
        .filter(port -> port.acceptor().name().equals(acceptor))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("There is no acceptor named '" + acceptor + "'."))
        .address()
        .getPort();
  }

  public int sessionCount() {
    return engine().sessionCount();
  }

  /**
   * Completes once the node has closed; with a {@link BootException} if it had to stop by itself.
   */
  public CompletableFuture<@Nullable Void> termination() {
    return termination;
  }

  /** Completes when the node begins to close, for whatever reason. */
  public CompletableFuture<@Nullable Void> closing() {
    return closing;
  }

  /** Finishes what is in flight, delivers its replies, and stops. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    closing.complete(null);
    Engine running = engine;
    Store opened = store;
    Admin adminPort = admin;
    try {
      if (adminPort != null) {
        adminPort.stopping();
      }
      held.forEach(each -> each.holder.close());
      net.stopAccepting();
      Optional.ofNullable(reloader).ifPresent(Reloader::stop);
      if (running != null) {
        running.drain();
      }
      if (adminPort != null) {
        adminPort.close();
      }
      protocols.close();
      net.close();
      platform.close();
      if (opened != null) {
        opened.close();
      }
    } finally {
      if (running != null && running.fatal().isDone()) {
        termination.completeExceptionally(BootException.stopped(running.fatal().join()));
      } else {
        termination.complete(null);
      }
    }
  }
}
