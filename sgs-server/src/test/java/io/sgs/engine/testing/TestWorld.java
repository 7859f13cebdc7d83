package io.sgs.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import io.sgs.app.Delivery;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.engine.boot.Engine;
import io.sgs.engine.boot.Game;
import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Owner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The real engine with no sockets. {@link #manual} runs it on the test's thread, over a fake clock
 * and a store in memory; {@link #threaded} runs it on real threads, over any store.
 */
public final class TestWorld implements AutoCloseable {
  public interface Action {
    void run() throws Exception;
  }

  /** A store that misbehaves on demand, as {@link InMemoryStore} does. */
  public interface Faulty {
    void beforeCommit(Consumer<List<Version>> check);
  }

  public record Failure(String what, Throwable cause) {}

  public static final long EPOCH_MILLIS = 1_700_000_000_000L;

  private static volatile Supplier<Function<Config, Store>> newWorld = TestWorld::inMemory;

  private final Config config;
  private final Function<Config, Store> stores;
  private final boolean manual;
  private final List<Failure> failures = new CopyOnWriteArrayList<>();
  private long wallMillis = EPOCH_MILLIS;
  private Platform platform;
  private Store store;
  private Engine engine;
  private Executor linkExecutor;

  private TestWorld(boolean manual, Function<Config, Store> stores, String... settings) {
    this.config = Config.of(settings(settings));
    this.stores = stores;
    this.manual = manual;
    start();
  }

  private static Function<Config, Store> inMemory() {
    var store = new InMemoryStore();
    return config -> store;
  }

  /**
   * Runs the same tests on another kind of store: until the result is run, {@link
   * #manual(String...)} gets from {@code worlds} what opens an empty world.
   */
  public static Runnable keepWorldsIn(Supplier<Function<Config, Store>> worlds) {
    newWorld = worlds;
    return () -> newWorld = TestWorld::inMemory;
  }

  /** Settings are written {@code "key=value"}. */
  public static TestWorld manual(String... settings) {
    return new TestWorld(true, newWorld.get(), settings);
  }

  public static TestWorld manual(Store store, String... settings) {
    return new TestWorld(true, config -> store, settings);
  }

  /** Each boot opens a store of its own. */
  public static TestWorld on(Function<Config, Store> stores, boolean manual, String... settings) {
    return new TestWorld(manual, stores, settings);
  }

  public static TestWorld threaded(Store store, String... settings) {
    return new TestWorld(false, config -> store, settings);
  }

  public static TestWorld onRocksDb(Path root, String... settings) {
    var all = new ArrayList<>(List.of(settings));
    all.add("sgs.app.root=" + root);
    return new TestWorld(false, Stores::openEmbedded, all.toArray(String[]::new));
  }

  /**
   * Settings for a {@link ScriptedGame} on a free loopback port, with {@code overrides} over them.
   */
  public static Properties settings(String... overrides) {
    var properties = new Properties();
    properties.setProperty("sgs.app.name", "Test");
    properties.setProperty("sgs.app.listener", ScriptedGame.class.getName());
    properties.setProperty("sgs.net.address", "127.0.0.1");
    properties.setProperty("sgs.net.port", "0");
    for (String setting : overrides) {
      int equals = setting.indexOf('=');
      properties.setProperty(setting.substring(0, equals), setting.substring(equals + 1));
    }
    return properties;
  }

  private void start() {
    platform =
        manual ? new ManualPlatform(1, wallMillis) : new ThreadedPlatform(config.classLoader());
    linkExecutor = platform.startPool("links", 1, Integer.MAX_VALUE);
    store = stores.apply(config);
    try {
      engine =
          new Engine(
              new Game(config),
              store,
              platform,
              (what, cause) -> failures.add(new Failure(what, cause)));
      engine.boot();
    } catch (RuntimeException failure) {
      kill();
      throw failure;
    }
    settle();
  }

  /**
   * Runs a transaction until it is durable, then on a manual world whatever that made due. Rethrows
   * its final failure.
   */
  public <T> T call(Callable<T> body) {
    return inTransaction(txn -> body.call());
  }

  public void run(Action action) {
    call(
        () -> {
          action.run();
          return null;
        });
  }

  private <T> T inTransaction(Call.Body<T> body) {
    try {
      return engine.call(new Call<>("A test's transaction", Owner.SYSTEM, true, body));
    } catch (CompletionException failed) {
      Throwables.throwIfUnchecked(failed.getCause());
      throw failed;
    } finally {
      settle();
    }
  }

  public void onLogin(ScriptedGame.Logins logins) {
    inTransaction(
        txn -> {
          ScriptedGame.setLogins(txn, logins);
          return null;
        });
  }

  public TestLink login(String name) {
    return login(name, "", Set.of(Delivery.RELIABLE));
  }

  public TestLink login(String name, String password, Set<Delivery> deliveries) {
    var link = new TestLink(this, linkExecutor, deliveries);
    link.logIn(engine.gateway(), new NamePasswordCredentials(name, password.toCharArray()));
    settle();
    return link;
  }

  /** Starts a login on a link with an executor of its own, and runs nothing else. */
  public TestLink loginOn(Executor executor, String name) {
    var link = new TestLink(this, executor, Set.of(Delivery.RELIABLE));
    link.logIn(engine.gateway(), new NamePasswordCredentials(name, new char[0]));
    return link;
  }

  /** The fake clock and the one thread of a manual world. */
  public ManualPlatform clock() {
    return (ManualPlatform) platform;
  }

  public void advance(Duration duration) {
    clock().advance(duration);
  }

  /** On a manual world, runs all that is due. */
  public void settle() {
    if (manual) {
      clock().runUntilIdle();
    }
  }

  public void await(BooleanSupplier condition) {
    assertThat(platform.await(condition, Duration.ofSeconds(60)))
        .as("the awaited condition")
        .isTrue();
  }

  public Engine engine() {
    return engine;
  }

  Executor linkExecutor() {
    return linkExecutor;
  }

  public Store store() {
    return store;
  }

  /** Shows {@code check} the writes of each batch. If it throws, so does the store. */
  public void beforeCommit(Consumer<List<Version>> check) {
    if (store instanceof Faulty faulty) {
      faulty.beforeCommit(check);
    } else {
      ((InMemoryStore) store).beforeCommit(check);
    }
  }

  /** Makes every commit throw {@code fault}, until this is called with null. */
  public void failCommits(RuntimeException fault) {
    beforeCommit(
        writes -> {
          if (fault != null) {
            throw fault;
          }
        });
  }

  /** How many durable records a space holds. */
  public int count(Space space) {
    return store.scan(KeyRange.all(space), Integer.MAX_VALUE).size();
  }

  /** The callbacks and tasks that have failed for good. */
  public List<Failure> failures() {
    return failures;
  }

  public void restart() {
    restartAfter(Duration.ZERO);
  }

  public void restartAfter(Duration downtime) {
    close();
    wallMillis += downtime.toMillis();
    start();
  }

  /** Stops without finishing anything, and boots again. */
  public void crash() {
    kill();
    start();
  }

  @Override
  public void close() {
    engine.drain();
    kill();
  }

  /** Stops without finishing anything. */
  public void kill() {
    wallMillis = platform.wallMillis();
    platform.close();
    store.close();
  }
}
