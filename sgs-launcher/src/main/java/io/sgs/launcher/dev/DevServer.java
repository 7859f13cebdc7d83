package io.sgs.launcher.dev;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Development;
import io.sgs.engine.boot.Node;
import io.sgs.engine.boot.Ports.Port;
import io.sgs.engine.boot.Standby;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.engine.schedule.GameFailures;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What is on the game's ports: a node, a {@link Standby} while the game cannot start, or nothing.
 * Only the loop's thread changes it.
 */
final class DevServer {
  /** A node that has booted. */
  record Running(Node node, Map<String, String> overrides, WorldNote world) {}

  private final DevSettings settings;
  private final Patience patience;
  private final DevClock clock;
  private final GameTime time;
  private final Routes routes;

  private volatile @Nullable Running running;
  private @Nullable Standby standby;

  DevServer(DevSettings settings, Patience patience, DevClock clock, GameTime time, Routes routes) {
    this.settings = settings;
    this.patience = patience;
    this.clock = clock;
    this.time = time;
    this.routes = routes;
  }

  @Nullable Running running() {
    return running;
  }

  /** The id of the serving build, or "" during a boot. Any thread may ask. */
  String build() {
    Running now = running;
    return now == null ? "" : now.node.build();
  }

  /**
   * Closes what is on the ports, and boots the build that is on the class path.
   *
   * @throws ConfigException before anything is closed
   */
  Running restart(Map<String, String> overrides, GameFailures failures)
      throws ExecutionException, InterruptedException, IOException, Patience.RanOut {
    Config config = settings.load(overrides);
    close();
    WorldNote world = time.enter(config.get(Settings.APP_ROOT));
    routes.setHasGame(true);
    var booting = new AtomicReference<@Nullable Node>();
    var development = new Development(clock, failures, routes, booting::set);
    try {
      Node node =
          patience.await(
              () -> {
                Thread.currentThread().setContextClassLoader(config.classLoader());
                return Node.startInDevelopment(config, development);
              });
      node.ports().forEach(settings::bound);
      world.write();
      var started = new Running(node, overrides, world);
      running = started;
      time.setEngine(node.engine());
      return started;
    } catch (Patience.RanOut | IOException failure) {
      Node left = booting.get();
      if (left != null) {
        close(left);
      }
      throw failure;
    }
  }

  /**
   * Opens the web port alone, unless something is on it already.
   *
   * @return null if there was nothing to do
   * @throws BootException if the port cannot be opened
   */
  @Nullable Port standBy() {
    if (running != null || standby != null) {
      return null;
    }
    routes.setHasGame(false);
    standby = new Standby(settings.loadWithoutGame(), routes);
    settings.bound(standby.port());
    return standby.port();
  }

  void close() throws InterruptedException {
    Running now = running;
    time.setEngine(null);
    if (now != null) {
      close(now.node);
      running = null;
    }
    if (standby != null) {
      standby.close();
      standby = null;
    }
  }

  /** Closing runs the game's services, which may never return. */
  private void close(Node node) throws InterruptedException {
    Thread closer = new Thread(node::close, "sgs-stop");
    closer.start();
    Config config = settings.plain();
    // The time-out applies in turn to a reload, to transactions, to listeners and to each service.
    long limitNanos =
        config.get(Settings.SHUTDOWN_TIMEOUT).toNanos()
            * (6 + config.get(Settings.SERVICES).size());
    for (long start = clock.nanoTime();
        closer.isAlive() && clock.nanoTime() - start < limitNanos; ) {
      closer.join(50);
    }
  }

  static Port webPortOf(Node node) {
    return node.ports().stream().filter(port -> port.acceptor().isWeb()).findFirst().orElseThrow();
  }
}
