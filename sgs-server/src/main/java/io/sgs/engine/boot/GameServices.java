package io.sgs.engine.boot;

import com.google.common.base.Strings;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.service.Kernel;
import io.sgs.service.Service;
import io.sgs.service.SingletonService;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;

/** Starts the game's services in order, and shuts them down in reverse. */
final class GameServices {
  private static final Logger log = QueuedLogger.of(GameServices.class);

  private static final int MAX_NAME_LENGTH = 200;

  private final Config config;
  private final List<ServiceClass> types;
  private final Platform platform;
  private final Kernel kernel;
  private final SingletonRunner.Parts singletonParts;
  private final List<Service> running = new CopyOnWriteArrayList<>();
  private final List<SingletonRunner> singletons = new CopyOnWriteArrayList<>();

  GameServices(Game game, Platform platform, Kernel kernel, SingletonRunner.Parts singletonParts) {
    this.config = game.config();
    this.types = game.services();
    this.platform = platform;
    this.kernel = kernel;
    this.singletonParts = singletonParts;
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
      findSingletons();
      running.forEach(GameServices::ready);
    } finally {
      thread.setContextClassLoader(hostLoader);
    }
  }

  private void findSingletons() {
    var names = new HashSet<String>();
    for (Service service : running) {
      if (service instanceof SingletonService singleton) {
        String name = singleton.getName();
        if (Strings.isNullOrEmpty(name) || name.length() > MAX_NAME_LENGTH || !names.add(name)) {
          throw new BootException(
              "getName() of %s, named by %s, returns '%s'. Give each singleton service a name of its own, of 1 to %d characters."
                  .formatted(
                      service.getClass().getName(),
                      Settings.SERVICES.key(),
                      name,
                      MAX_NAME_LENGTH));
        }
        singletons.add(new SingletonRunner(singleton, name, singletonParts));
      }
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

  /** Lets the singleton services become active. It does not wait for them. */
  void activate() {
    singletons.forEach(SingletonRunner::start);
  }

  /** Gives each active singleton service the shutdown time-out. */
  void deactivate() {
    while (!singletons.isEmpty()) {
      SingletonRunner singleton = singletons.remove(singletons.size() - 1);
      awaitCall("deactivate()", singleton.service(), singleton.stop());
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
      awaitCall(
          "shutdown()",
          service,
          CompletableFuture.runAsync(service::shutdown, platform.startPool("shutdown", 1, 1)));
    }
  }

  private void awaitCall(String method, Service service, CompletableFuture<Void> call) {
    Duration timeout = config.get(Settings.SHUTDOWN_TIMEOUT);
    String name = service.getClass().getName();
    var done =
        call.exceptionally(
            failure -> {
              log.warn("{} of {} failed.", method, name, failure.getCause());
              return null;
            });
    if (!platform.await(done::isDone, timeout)) {
      log.warn(
          "{} of {} had not returned after {} ms (sgs.shutdown.timeout). The server stops without it.",
          method,
          name,
          timeout.toMillis());
    }
  }
}
