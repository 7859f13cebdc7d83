package io.sgs.engine.boot;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.service.Kernel;
import io.sgs.service.Service;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;

/** Starts the game's services in order, and shuts them down in reverse. */
final class GameServices {
  private static final Logger log = QueuedLogger.of(GameServices.class);

  private final Config config;
  private final List<ServiceClass> types;
  private final Platform platform;
  private final Kernel kernel;
  private final List<Service> running = new CopyOnWriteArrayList<>();

  GameServices(Game game, Platform platform, Kernel kernel) {
    this.config = game.config();
    this.types = game.services();
    this.platform = platform;
    this.kernel = kernel;
  }

  /** After a failure, {@link #shutDown} stops those that were constructed. */
  void start(Managers managers) {
    Thread thread = Thread.currentThread();
    ClassLoader hostLoader = thread.getContextClassLoader();
    thread.setContextClassLoader(config.classLoader()); // Where libraries look for drivers.
    try {
      for (ServiceClass type : types) {
        Service service = type.newService(config.properties(), kernel);
        running.add(service);
        kernel.add(service);
        Object manager = type.newManager(service);
        if (manager != null) {
          managers.add(manager);
        }
      }
      running.forEach(GameServices::ready);
    } finally {
      thread.setContextClassLoader(hostLoader);
    }
  }

  private static void ready(Service service) {
    try {
      service.ready();
    } catch (Exception | LinkageError | AssertionError failure) {
      throw new BootException(
          "ready() of %s, named by %s, failed: %s. Fix that, or name another class."
              .formatted(
                  service.getClass().getName(),
                  Settings.SERVICES.key(),
                  BootException.quote(failure)),
          failure);
    }
  }

  void stopTasks() {
    kernel.stopTasks();
  }

  /** Gives each service the shutdown time-out, on a thread that can be left behind. */
  void shutDown() {
    Duration timeout = config.get(Settings.SHUTDOWN_TIMEOUT);
    if (!running.isEmpty() && !platform.await(kernel::hasToldListeners, timeout)) {
      log.warn(
          "Some transaction listeners had not been called after {} ms (sgs.shutdown.timeout).",
          timeout.toMillis());
    }
    while (!running.isEmpty()) {
      Service service = running.remove(running.size() - 1);
      String name = service.getClass().getName();
      var done =
          CompletableFuture.runAsync(service::shutdown, platform.startPool("shutdown", 1, 1))
              .exceptionally(
                  failure -> {
                    log.warn("shutdown() of {} failed.", name, failure.getCause());
                    return null;
                  });
      if (!platform.await(done::isDone, timeout)) {
        log.warn(
            "shutdown() of {} had not returned after {} ms (sgs.shutdown.timeout). The server stops without it.",
            name,
            timeout.toMillis());
      }
    }
  }
}
