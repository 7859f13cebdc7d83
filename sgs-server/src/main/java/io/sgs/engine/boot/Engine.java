package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.IdentityAuthenticator;
import io.sgs.engine.admin.EngineParts;
import io.sgs.engine.auth.AccountModule;
import io.sgs.engine.auth.PasswordAuthenticator;
import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.runtime.StallDetector;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.EventRunner;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Observer;
import io.sgs.engine.session.Checkpoint;
import io.sgs.engine.session.ResumeSweep;
import io.sgs.engine.store.Store;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.TestHooks;
import io.sgs.engine.world.Progress;
import io.sgs.engine.world.Upgrade;
import io.sgs.engine.world.UpgradeException;
import io.sgs.internal.InternalContext;
import io.sgs.protocol.SessionGateway;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * One game running on one store. It has no sockets, and gets its threads and time from a platform.
 */
public final class Engine {
  private static final Logger log = QueuedLogger.of(Engine.class);

  /**
   * Logins wait this long for the last boot's sessions to depart; after it, each waits only for its
   * own player's.
   */
  private static final Duration DEPARTURES_WAIT = Duration.ofSeconds(5);

  private static final Duration AFTER_SWAP_WAIT = Duration.ofSeconds(30);

  /** Who is told of the engine's work, and who may meddle with it. */
  public record Hooks(GameFailures failures, Observer observer, TestHooks testHooks) {}

  /** What only the boot needs. It refers to the first build's classes, which a reload lets go. */
  private record Unbooted(Game game, Upgrade upgrade) {}

  private final AtomicReference<@Nullable Unbooted> unbooted;
  private final Store store;
  private final Platform platform;

  private final Assembly parts;
  private final Role role;
  private final CompletableFuture<Throwable> fatal = new CompletableFuture<>();
  private final CompletableFuture<Throwable> drained = new CompletableFuture<>();

  public Engine(Game game, Store store, Platform platform, GameFailures failures) {
    this(game, store, platform, new Hooks(failures, Observer.NONE, TestHooks.NONE));
  }

  public Engine(Game game, Store store, Platform platform, Hooks hooks) {

    this.store = store;
    this.platform = platform;
    platform.onFatal(fatal::complete);
    Topology topology = Topology.of(store);
    unbooted = new AtomicReference<>(new Unbooted(game, checkedUpgrade(game.build(), topology)));
    parts = new Assembly(game, store, topology, platform, hooks, this::call);
    role = topology.role(parts, fatal::complete);
  }

  /**
   * Creates the world if it is new, clears up after the last boot, and starts the timers. Logins
   * may follow.
   */
  public void boot() {
    boot(() -> {});
  }

  /** Runs {@code beforeServing} just before other nodes may send clients to this one. */
  void boot(Runnable beforeServing) {
    Unbooted first = requireNonNull(unbooted.getAndSet(null));
    Game game = first.game;
    Upgrade upgrade = first.upgrade;
    Config config = game.config();
    InternalContext.setManagerLocator(parts.managers());
    var accounts = new StoredAccounts(this);
    for (IdentityAuthenticator authenticator : game.authenticators()) {
      if (authenticator instanceof PasswordAuthenticator user) {
        user.setAccounts(accounts);
        parts.managers().add(authenticator);
      } else if (authenticator instanceof AccountModule module) {
        module.attach(accounts, platform).forEach(parts.managers()::add);
      }
    }
    Checkpoint checkpoint = role.recover();
    parts.writerSignal.bind(platform.startStage("writer", parts.writer));
    parts.workerSignal.bind(
        platform.startWorkers(
            parts.runner, config.get(Settings.TASK_THREADS), config.get(Settings.TASK_STUCK_MAX)));
    if (game.authenticators().stream()
        .anyMatch(each -> each instanceof PasswordAuthenticator || each instanceof AccountModule)) {
      accounts.indexOlderNames(store, body -> bootStep("Indexing the accounts' names", body));
    }
    upgrade.migrate(this::upgradeStep);
    parts.services.start(parts.managers());
    bootStep(
        "The game's initialize",
        txn -> {
          game.initializeIfNew(txn, upgrade);
          return true;
        });
    bootStep(
        "Starting the stored game",
        txn -> {
          game.build().started(txn);
          return true;
        });
    upgrade.warnOfUnsendableEntries(this::bootStep);
    beforeServing.run();
    role.takeOver(this::bootStep);
    platform.await(() -> hasClearedUp() || fatal.isDone(), DEPARTURES_WAIT);
    parts.sweepSignal.bind(
        new ResumeSweep(parts.sessions, checkpoint, role, platform).start(platform));
    parts.timers.start(platform);
    parts.jobs.start();
    parts.rooms.start(this::bootStep);
    parts.services.activate();
  }

  /**
   * Moves a booted engine to another build, and returns for how long events were held. Calls must
   * not overlap.
   *
   * @param stopping says when to give up, because the server is being closed
   * @throws ReloadException if the build is refused, and the old one serves on
   */
  public Duration swap(GameBuild build, BooleanSupplier stopping) {
    return swap(build, stopping, () -> {});
  }

  /**
   * Runs {@code onUndecided} while the outcome rests on a commit that the store has not answered.
   */
  Duration swap(GameBuild build, BooleanSupplier stopping, Runnable onUndecided) {
    if (stopping.getAsBoolean()) {
      throw ReloadException.busy("The server is stopping.");
    }
    var upgrade =
        new Upgrade(
            build.plan(),
            build.config().classLoader(),
            store,
            new Progress(log::info, platform::nanoTime));
    Duration held =
        new CodeSwap(
                parts, build, upgrade, () -> fatal.isDone() || stopping.getAsBoolean(), onUndecided)
            .run();
    upgrade.warnOfUnsendableEntries(this::boundedStep);
    return held;
  }

  /** A reload that has succeeded must answer, even if the store has gone away since. */
  private <T> T boundedStep(String what, Call.Body<T> body) {
    CompletableFuture<T> result = submit(new Call<>(what, Owner.SYSTEM, false, body));
    if (!platform.await(() -> result.isDone() || fatal.isDone(), AFTER_SWAP_WAIT)
        || !result.isDone()) {
      throw new IllegalStateException(what + " has not finished.");
    }
    return result.join();
  }

  /**
   * Moves a lone server's application time forward, and starts what is due now by either clock.
   * Calls must not overlap.
   */
  public void advanceClock(long millis) {
    parts.applicationClock.advance(millis);
    parts.writer.requestClockSave();
    parts.timers.reload();
    parts.jobs.reload();
  }

  private boolean hasClearedUp() {
    return role.hasTakenOver() && sessionCount() == parts.sessions.resumable().count();
  }

  /** Comes before the engine's first write, so that a refusal leaves the data untouched. */
  private Upgrade checkedUpgrade(GameBuild build, Topology topology) {
    var progress = new Progress(log::info, platform::nanoTime);
    var checked = new Upgrade(build.plan(), build.config().classLoader(), store, progress);
    try {
      checked.check();
      if (!checked.pendingMigrations().isEmpty()) {
        topology.prepareForMigration(checked.pendingMigrations().get(0), platform);
      }
    } catch (UpgradeException refusal) {
      throw BootException.unreadableWorld(requireNonNull(refusal.getMessage()));
    }
    return checked;
  }

  private <T> T upgradeStep(String what, Call.Body<T> body) {
    return step(what, body, cause -> BootException.inMigration(what, cause));
  }

  private <T> T bootStep(String what, Call.Body<T> body) {
    return step(
        what,
        body,
        cause -> new BootException(what + " failed, and changed nothing: " + cause, cause));
  }

  private <T> T step(String what, Call.Body<T> body, Function<Throwable, BootException> explain) {
    try {
      return call(new Call<>(what, Owner.SYSTEM, false, body));
    } catch (CompletionException failed) {
      throw fatal.isDone()
          ? BootException.stopped(fatal.join())
          : explain.apply(requireNonNull(failed.getCause()));
    }
  }

  /**
   * Runs a transaction and waits until it is durable. Not for use inside one.
   *
   * @throws CompletionException if it fails for good, or the engine stops first
   */
  public <T extends @Nullable Object> T call(Call<T> call) {
    parts.scheduler.submit(call);
    platform.join(CompletableFuture.anyOf(call.result(), fatal, drained));
    if (!call.result().isDone()) {
      throw new CompletionException(fatal.isDone() ? fatal.join() : drained.join());
    }
    return call.result().join();
  }

  /** Call this after {@link #boot}, whose steps may take as long as they like. */
  StallDetector watchHealth(Iterable<? extends Executor> eventLoops, ThreadedPlatform threads) {
    Duration timeout = parts.config.get(Settings.HEALTH_TIMEOUT);
    return Health.watch(parts, role, eventLoops, threads, timeout);
  }

  public EngineParts parts() {
    return new EngineParts(
        store,
        parts.versions,
        parts.backlog,
        parts.writer,
        parts.scheduler,
        parts.sessions,
        parts.outboxes,
        parts.rooms,
        role);
  }

  /** As {@link #call}, without waiting. If the engine stops first, the result never comes. */
  public <T extends @Nullable Object> CompletableFuture<T> submit(Call<T> call) {
    parts.scheduler.submit(call);
    return call.result();
  }

  public Role role() {
    return role;
  }

  public SessionGateway gateway() {
    return role.gateway();
  }

  public BatchWriter.Counts batchCounts() {
    return parts.writer.counts();
  }

  public EventRunner.Aborts aborts() {
    return parts.runner.aborts();
  }

  public int sessionCount() {
    return parts.sessions.count();
  }

  /** Completes with the failure after which the engine could not go on. */
  public CompletableFuture<Throwable> fatal() {
    return fatal;
  }

  /**
   * Takes no new work, and finishes what is in flight, for as long as the shutdown time-out allows.
   */
  public void drain() {
    parts.services.deactivate();
    role.stop();
    parts.sessions.stop();
    parts.timers.stop();
    parts.jobs.stop();
    parts.rooms.stop();
    parts.services.stopTasks();
    Duration timeout = parts.config.get(Settings.SHUTDOWN_TIMEOUT);
    BooleanSupplier idle =
        () -> fatal.isDone() || (parts.commitLog.isDrained() && parts.scheduler.isIdle());
    if (!platform.await(
            () ->
                (fatal.isDone() || (parts.jobs.isIdle() && parts.rooms.isIdle()))
                    && idle.getAsBoolean(),
            timeout)
        && !idle.getAsBoolean()) {
      log.warn(
          "Some transactions had not finished after {} ms (sgs.shutdown.timeout). They leave no trace.",
          timeout.toMillis());
    }
    parts.services.shutDown();
    parts.commitLog.close();
    if (parts.writerSignal.isBound()) {
      parts.writer.requestClockSave();
      parts.writerSignal.wake();
    }
    platform.await(
        () ->
            fatal.isDone()
                || (parts.commitLog.isDrained()
                    && parts.writer.isClockSaved()
                    && parts.outboxes.areDrained()),
        Duration.ofSeconds(2));
    drained.complete(new IllegalStateException("The server has stopped."));
  }
}
