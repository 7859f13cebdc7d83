package io.sgs.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.engine.rooms.RoomStore;
import io.sgs.records.Request;
import io.sgs.rooms.Room;
import io.sgs.rooms.RoomHandle;
import io.sgs.wire.players.AccountLogins;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A game's server, with a new world for each test.
 *
 * <pre>{@code
 * @RegisterExtension final TestServer server = TestServer.of(Chat.class);
 *
 * @Test
 * void echoes() {
 *   TestPlayer alice = server.login("alice");
 *   alice.send("hello");
 *   assertEquals(List.of("hello"), alice.takeTexts());
 * }
 * }</pre>
 *
 * <p>It boots when it is first used, so a test may still change its settings. Each call returns
 * once everything that is due has run. If game code fails meanwhile, the call throws an {@link
 * AssertionError} with that exception as its cause, and the server goes on as a real one would.
 */
public final class TestServer implements BeforeEachCallback, AfterEachCallback, AutoCloseable {
  /** The body of a transaction that has no result. */
  @FunctionalInterface
  public interface Action {
    /** Runs inside the transaction, perhaps more than once. */
    void run() throws Exception;
  }

  private static final String RERUN_PARAMETER = "io.sgs.testkit.rerun";
  private static final Duration LONGEST_WAIT = Duration.ofDays(3660);

  private Setup setup;
  private Setup setupBeforeTest;
  private @Nullable Integer clientVersion;
  private @Nullable Integer clientVersionBeforeTest;
  private @Nullable Simulation simulation;

  private TestServer(Setup setup) {
    this.setup = setup;
    this.setupBeforeTest = setup;
  }

  /** A server for the game with this listener, on default settings. */
  public static TestServer of(Class<? extends AppListener> game) {
    return new TestServer(Setup.of(null))
        // The clock stands still unless the test moves it, so any rate would be passed.
        .set("sgs.session.rate.messages", "0")
        .set("sgs.session.rate.bytes", "0")
        .set("sgs.app.name", game.getName())
        .set("sgs.app.listener", game.getName());
  }

  /**
   * A server for the game that a properties file describes. Its ports, data folder and class path
   * are not used.
   */
  public static TestServer of(Path propertiesFile) {
    return new TestServer(Setup.of(requireNonNull(propertiesFile, "propertiesFile")));
  }

  /**
   * Sets one of the server's settings or of the game's own.
   *
   * @throws IllegalStateException if the server is running; {@link #stop} it first
   */
  public TestServer set(String key, String value) {
    if (simulation != null && simulation.isUp()) {
      throw new IllegalStateException(
          "The server has read its settings. Set "
              + key
              + " before first using it, or after stop().");
    }
    setup = setup.with(key, value);
    return this;
  }

  /** Seeds {@code TaskManager.random()}. The default is 0. */
  public TestServer seed(long seed) {
    return prepare(setup.withSeed(seed));
  }

  /** Sets the wall clock. The default is midnight UTC at the start of 2030. */
  public TestServer startingAt(Instant time) {
    return prepare(setup.withStart(requireNonNull(time, "time")));
  }

  /**
   * Aborts each transaction once, just before its commit, and runs it again. A game that keeps
   * state outside managed objects then goes wrong as it would under load. The JUnit parameter
   * {@code io.sgs.testkit.rerun=true} does this for every test.
   */
  public TestServer rerunningTransactions() {
    return prepare(setup.withReruns());
  }

  /**
   * Sets the {@linkplain io.sgs.records.Api#version version} that later logins state, or 0 for
   * none. By default they state the game's current one. A player whose version is too old is logged
   * out, with a reason that starts with {@code [client_too_old]}.
   */
  public TestServer clientVersion(int version) {
    if (version < 0) {
      throw new IllegalArgumentException("A version cannot be negative, as " + version + " is.");
    }
    clientVersion = version;
    return this;
  }

  /**
   * Logs in with an empty password. With {@link Accounts}, it logs in from a device of the player
   * whose id is this name, and first creates them as a guest if need be.
   */
  public TestPlayer login(String name) {
    return login(name, "");
  }

  /** Logs in. If the login is refused, the player is not connected and has the reason. */
  public TestPlayer login(String name, String password) {
    return login(name, password, /* resumable= */ false);
  }

  /** Logs in with an empty password, for a session that can {@link TestPlayer#resume}. */
  public TestPlayer loginResumable(String name) {
    return loginResumable(name, "");
  }

  /** As {@link #login(String, String)}, for a session that can {@link TestPlayer#resume}. */
  public TestPlayer loginResumable(String name, String password) {
    return login(name, password, /* resumable= */ true);
  }

  private TestPlayer login(String name, String password, boolean resumable) {
    Simulation running = running();
    PlayerLink link =
        password.isEmpty() && running.hasAccounts()
            ? running.login(AccountLogins.DEVICE, running.call(() -> linkDevice(name)), resumable)
            : running.login(name, password, resumable);
    var player = new TestPlayer(name, running, link);
    int version = clientVersion == null ? running.apiVersion() : clientVersion;
    if (version != 0 && player.isConnected()) {
      player.stateVersion(version);
    }
    return player;
  }

  /** Returns the secret of the player's device, which is the same at each login. */
  private static String linkDevice(String player) {
    Accounts accounts = Accounts.get();
    if (accounts.find(player) == null) {
      accounts.create(player);
    }
    String secret = Hashing.sha256().hashString(player, UTF_8).toString();
    accounts.linkDevice(player, secret);
    return secret;
  }

  /**
   * Makes a request of the game's {@link io.sgs.records.BackOffice}, as its back end does over
   * HTTP, and returns the answer. It needs no token.
   *
   * @throws io.sgs.records.RequestFailedException if the request is refused
   */
  public <R extends @Nullable Object> R backOffice(Request<R> request) {
    return new BackOfficeClient(running(), null).call(request);
  }

  /** As {@link #backOffice(Request)}, with the header {@code Idempotency-Key}. */
  public <R extends @Nullable Object> R backOffice(Request<R> request, String idempotencyKey) {
    return new BackOfficeClient(running(), requireNonNull(idempotencyKey, "idempotencyKey"))
        .call(request);
  }

  /**
   * Moves the clock by up to ten years, and runs each task at its time. It stops early if game code
   * fails. While the server is down only the wall clock moves.
   */
  public void advance(Duration duration) {
    if (duration.isNegative() || duration.compareTo(LONGEST_WAIT) > 0) {
      throw new IllegalArgumentException(
          "The clock moves forward, by up to ten years at a time, so not by " + duration + ".");
    }
    simulation().advance(duration);
  }

  /** The wall clock, as {@code TaskManager.now()} gives it. */
  public Instant now() {
    return simulation == null ? setup.start() : simulation.now();
  }

  /**
   * Runs a transaction, in which {@link AppContext} works, and returns its result. An unchecked
   * exception rolls it back and is rethrown; a checked one is the cause of an {@link
   * AssertionError}.
   */
  public <T extends @Nullable Object> T call(Callable<T> transaction) {
    return running().call(requireNonNull(transaction, "transaction"));
  }

  /** As {@link #call}, with no result. */
  public void run(Action transaction) {
    requireNonNull(transaction, "transaction");
    call(
        () -> {
          transaction.run();
          return true;
        });
  }

  /**
   * Returns a copy of the object bound to a name. Its fields can be read anywhere; following its
   * references takes {@link #call}.
   */
  public <T> T binding(String name, Class<T> type) {
    return call(() -> type.cast(AppContext.getDataManager().getBinding(name)));
  }

  /**
   * Returns the running room itself, which stands still between the test's calls. A test may read
   * it, and place its entities. After a crash or a failure the room is another object, so ask
   * again.
   *
   * @throws IllegalStateException if the room is not running
   */
  public <R extends Room<?>> R room(RoomHandle handle, Class<R> type) {
    return call(() -> type.cast(AppContext.getManager(RoomStore.class).runningRoom(handle.id())));
  }

  /**
   * How many objects are stored, counting sessions, channels, listeners and tasks. Compare two
   * counts to find objects that the game never removes.
   */
  public int objectCount() {
    return running().objectCount();
  }

  /**
   * Boots now: for the first time, or on the world that {@link #stop} or {@link #crash} left.
   *
   * @throws io.sgs.server.StartupException if the settings are wrong or the boot fails
   */
  public void start() {
    if (simulation == null) {
      simulation = new Simulation(setup);
    }
    simulation.start(setup);
  }

  /** Shuts down cleanly. Players are cut off, and the world is kept. */
  public void stop() {
    running().stop();
  }

  /** Stops as a killed process does. The world keeps what was committed; static fields stay too. */
  public void crash() {
    running().crash();
  }

  /** {@link #stop}, then {@link #start}. */
  public void restart() {
    stop();
    start();
  }

  /** Stops and discards the world. JUnit does this after each test. */
  @Override
  public void close() {
    Simulation ending = simulation;
    simulation = null;
    if (ending != null) {
      ending.close();
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    setupBeforeTest = setup;
    clientVersionBeforeTest = clientVersion;
    if (context.getConfigurationParameter(RERUN_PARAMETER, Boolean::parseBoolean).orElse(false)) {
      setup = setup.withReruns();
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    setup = setupBeforeTest; // This object outlives the test if it is in a static field.
    clientVersion = clientVersionBeforeTest;
    close();
  }

  private TestServer prepare(Setup changed) {
    if (simulation != null) {
      throw new IllegalStateException("The server has booted. Call this before first using it.");
    }
    setup = changed;
    return this;
  }

  private Simulation simulation() {
    if (simulation == null) {
      start();
    }
    return requireNonNull(simulation);
  }

  private Simulation running() {
    Simulation current = simulation();
    if (!current.isUp()) {
      throw new IllegalStateException("The server is down. Call start() first.");
    }
    return current;
  }
}
