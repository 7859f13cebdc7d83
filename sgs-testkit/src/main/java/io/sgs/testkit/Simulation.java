package io.sgs.testkit;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Engine;
import io.sgs.engine.boot.Game;
import io.sgs.engine.boot.GameCalls;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.engine.records.DeclaredSchema;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.Observer;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.web.BackEndReply;
import io.sgs.engine.web.GameAccess;
import io.sgs.server.StartupException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One test's world, through all of its boots. It changes on the game thread only. */
final class Simulation implements AutoCloseable {
  private static final long FRAME_NANOS = Duration.ofMillis(5).toNanos();

  private record Boot(
      Config config,
      ConfinedPlatform platform,
      Engine engine,
      Executor linkExecutor,
      Signal roomClients) {}

  private final GameThread thread = new GameThread();
  private final InMemoryStore store = new InMemoryStore();
  private final Failures failures = new Failures();
  private final List<PlayerLink> links = new ArrayList<>();
  private final List<Boot> crashed = new ArrayList<>();
  private final List<PlayerRoom> rooms = new ArrayList<>();
  private final Trials trials;
  private Instant timeWhileDown;
  private @Nullable Boot boot;

  /** The test's thread finds this at the first login of each boot. */
  private @Nullable Integer apiVersion;

  Simulation(Setup setup) {
    this.trials = new Trials(setup);
    this.timeWhileDown = setup.start();
  }

  boolean isUp() {
    return boot != null;
  }

  Instant now() {
    return boot == null ? timeWhileDown : Instant.ofEpochMilli(boot.platform().wallMillis());
  }

  void start(Setup setup) {
    if (isUp()) {
      throw new IllegalStateException("The server is already running.");
    }
    apiVersion = null;
    perform(() -> bootUp(setup));
  }

  private void bootUp(Setup setup) {
    try {
      var manual = new ManualPlatform(setup.seed(), timeWhileDown.toEpochMilli());
      var platform = new ConfinedPlatform(manual, thread, failures);
      var hooks = new Engine.Hooks(failures, Observer.NONE, trials);
      Config config = setup.config();
      var engine = new Engine(new Game(config), store, platform, hooks);
      boot =
          new Boot(
              config,
              platform,
              engine,
              platform.startPool("links", 1, Integer.MAX_VALUE),
              platform.startStage("room clients", this::runRoomClients));
      engine.boot();
    } catch (ConfigException | BootException failure) {
      shutDown();
      throw new StartupException(requireNonNull(failure.getMessage()), failure.getCause());
    }
  }

  boolean hasAccounts() {
    return boot().config().get(Settings.AUTHENTICATORS).contains(Settings.ACCOUNT_AUTHENTICATOR);
  }

  PlayerLink login(String name, String password, boolean resumable) {
    var credentials = new NamePasswordCredentials(name, password.toCharArray());
    return connect(link -> link.logIn(boot().engine().gateway(), credentials, resumable));
  }

  PlayerLink resume(PlayerLink lost) {
    if (!isUp()) {
      throw new IllegalStateException("The server is down. Call start() first.");
    }
    return connect(link -> link.resume(boot().engine().gateway(), lost));
  }

  private PlayerLink connect(Consumer<PlayerLink> greeting) {
    var link = new PlayerLink(boot().linkExecutor(), boot().roomClients());
    perform(
        () -> {
          links.removeIf(PlayerLink::isClosed);
          links.add(link);
          greeting.accept(link);
        });
    return link;
  }

  PlayerRoom newRoomClient(PlayerLink link) {
    Instant origin = now();
    var room = new PlayerRoom(link, () -> Duration.between(origin, now()).toNanos());
    perform(() -> rooms.add(room));
    return room;
  }

  private long runRoomClients() {
    boolean busy = false;
    for (PlayerRoom room : rooms) {
      busy |= room.frame();
    }
    return busy ? FRAME_NANOS : Stage.IDLE;
  }

  void advance(Duration duration) {
    perform(
        () -> {
          if (boot == null) {
            timeWhileDown = timeWhileDown.plus(duration);
          } else {
            runRoomClients(); // This sends what the test has given them.
            boot.platform().await(() -> failures.any() || thread.isClosed(), duration);
          }
        });
  }

  <T extends @Nullable Object> T call(Callable<T> body) {
    var call = new Call<T>("The test's transaction", Owner.SYSTEM, true, txn -> body.call());
    try {
      return settleAfter(() -> boot().engine().call(call));
    } catch (CompletionException failed) {
      Throwable cause = requireNonNull(failed.getCause());
      Throwables.throwIfUnchecked(cause);
      throw new AssertionError("The test's transaction failed: " + cause, cause);
    }
  }

  /** Returns null if the transaction waits for the clock. A fault of the game fails the test. */
  @Nullable BackEndReply serve(GameAccess.Request request) {
    var calls = new GameCalls(boot()::engine);
    BackEndReply reply = settleAfter(() -> calls.serve(request)).getNow(null);
    if (reply != null && reply.fault() != null) {
      throw new AssertionError(request.name() + " failed: " + reply.fault(), reply.fault());
    }
    return reply;
  }

  /** The version that the game states, or 0. It runs no transaction, which a test would notice. */
  int apiVersion() {
    if (apiVersion == null) {
      apiVersion = versionOf(boot().config());
    }
    return apiVersion;
  }

  private static int versionOf(Config config) {
    try {
      Class<?> type = Class.forName(config.get(Settings.APP_LISTENER), false, config.classLoader());
      return DeclaredSchema.of(type).version();
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("Cannot ask the game for its version.", failure);
    }
  }

  int objectCount() {
    return store.scan(KeyRange.all(Space.OBJECT), Integer.MAX_VALUE).size();
  }

  void stop() {
    perform(this::shutDown);
  }

  void crash() {
    perform(
        () -> {
          crashed.add(boot());
          abandon();
        });
  }

  @Override
  public void close() {
    try (thread) {
      if (thread.isClosed()) {
        return; // The game is stuck, and the test has been told.
      }
      try {
        perform(this::shutDown);
      } finally {
        drainCrashed();
      }
    }
  }

  /**
   * The services of crashed engines still hold the threads and files that a real crash would have
   * freed. The world has moved on without those engines, so what fails in them now is not reported.
   */
  private void drainCrashed() {
    if (!thread.isClosed()) {
      thread.call(
          () -> {
            crashed.forEach(dead -> dead.engine().drain());
            return true;
          });
    }
  }

  /** Runs an action and all that it sets off, then reports what failed. */
  void perform(Runnable action) {
    settleAfter(
        () -> {
          action.run();
          return true;
        });
  }

  private <T extends @Nullable Object> T settleAfter(Supplier<T> action) {
    T result =
        thread.call(
            () -> {
              T value = action.get();
              if (boot != null) {
                boot.platform().runUntilIdle();
                boot.roomClients().wake();
                boot.platform().runUntilIdle();
              } else {
                runRoomClients();
              }
              return value;
            });
    failures.throwIfAny();
    return result;
  }

  private void shutDown() {
    if (boot != null) {
      try {
        boot.engine().drain();
      } finally {
        boot.platform().close();
        abandon();
      }
    }
  }

  private void abandon() {
    timeWhileDown = now();
    boot().platform().freeze();
    boot = null;
    links.forEach(PlayerLink::cutOff);
    links.clear();
  }

  private Boot boot() {
    return requireNonNull(boot);
  }
}
