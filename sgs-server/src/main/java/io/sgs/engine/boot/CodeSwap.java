package io.sgs.engine.boot;

import io.sgs.app.ObjectIOException;
import io.sgs.engine.boot.ReloadException.Reason;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.TransactionContext;
import io.sgs.engine.world.Upgrade;
import io.sgs.engine.world.UpgradeException;
import io.sgs.internal.InternalContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * Moves a running engine to another build of its game, once.
 *
 * <h2>Design</h2>
 *
 * <p>Between transactions the world is bytes, and each attempt takes its classes from the context
 * that is serving when it begins. So a swap replaces that context at a moment when no attempt can
 * commit and no room is ticking. Sockets, inboxes, timers and outboxes hold none of the game's
 * objects, and never notice.
 *
 * <ol>
 *   <li>While the old build serves, the new one is checked against the store, and its start-up is
 *       rehearsed in a transaction that is rolled back. That finds most faults, and does the slow
 *       loading of classes, before anyone has to wait.
 *   <li>Events and ticks are held, and those that are running finish. If one takes long, all are
 *       let go and the hold is tried again, so that no player waits for another's slow task.
 *   <li>One transaction copies the running rooms and runs the start-up. Its commit decides the
 *       swap. If it fails, nothing has changed.
 * </ol>
 *
 * <h2>Races</h2>
 *
 * <p>The old build goes on storing objects behind the check's scan. The writer therefore hands over
 * every batch from before the scan begins, and the last of those is checked during the hold.
 *
 * <h2>Failures</h2>
 *
 * <p>A crash at any point is an ordinary crash. The next boot checks whichever build it finds.
 */
final class CodeSwap {
  private static final Duration LONGEST_WAIT_FOR_QUIET = Duration.ofMillis(100);
  private static final Duration BETWEEN_HOLDS = Duration.ofMillis(400);
  private static final int MAX_HOLDS = 20;
  private static final Duration REHEARSAL_LIMIT = Duration.ofSeconds(60);
  private static final Duration HELD_LIMIT = Duration.ofSeconds(5);
  private static final int MAX_UNCHECKED_WRITES = 1_000_000;

  private final Assembly engine;
  private final Platform platform;
  private final GameBuild build;
  private final Upgrade upgrade;
  private final BooleanSupplier stopping;
  private final TransactionContext context;

  // The writer adds to these, and the thread of the swap takes away.
  private final Queue<List<Version>> unchecked = new ConcurrentLinkedQueue<>();
  private final AtomicInteger uncheckedCount = new AtomicInteger();
  private volatile boolean overflowed;

  private volatile RoomModule.Copies rooms = () -> {}; // A worker writes it.

  CodeSwap(Assembly engine, GameBuild build, Upgrade upgrade, BooleanSupplier stopping) {
    this.engine = engine;
    this.platform = engine.platform;
    this.build = build;
    this.upgrade = upgrade;
    this.stopping = stopping;
    this.context = engine.contextFor(build);
  }

  /** Returns for how long events were held. */
  Duration run() {
    engine.writer.watch(this::written);
    try {
      List<Integer> migrations = upgrade.pendingMigrations();
      if (!migrations.isEmpty()) {
        throw ReloadException.needsRestart(
            "It has migration %d to run, which needs the world to itself."
                .formatted(migrations.get(0)));
      }
      upgrade.check(this::catchUp);
      finish(new StartUp(context, platform, true, this::rehearse), REHEARSAL_LIMIT, this::catchUp);
      for (int holds = 0; holds < MAX_HOLDS; holds++) {
        Optional<Duration> held = holdAndSwap();
        if (held.isPresent()) {
          return held.get();
        }
        await(() -> false, BETWEEN_HOLDS, this::catchUp);
      }
      throw ReloadException.busy(
          "A transaction or a room's tick was running for too long in each of %d tries. Look for slow game code in the console, and reload again."
              .formatted(MAX_HOLDS));
    } catch (UpgradeException refusal) {
      throw new ReloadException(Reason.UNREADABLE_WORLD, refusal.getMessage(), null);
    } finally {
      engine.writer.watch(unused -> {});
    }
  }

  private void rehearse(Transaction txn) {
    build.started(txn);
    engine.rooms.rehearse(txn);
  }

  /** Returns nothing if what was running did not finish in time. */
  private Optional<Duration> holdAndSwap() {
    catchUp();
    long startNanos = platform.nanoTime();
    engine.admission.setHeld(true);
    engine.rooms.setHeld(true);
    try {
      if (!await(this::isQuiet, LONGEST_WAIT_FOR_QUIET, this::catchUp)
          || !await(engine.commitLog::isDrained, HELD_LIMIT, this::catchUp)) {
        return Optional.empty();
      }
      catchUp();
      finish(new StartUp(context, platform, false, this::start), HELD_LIMIT, () -> {});
      engine.serving = context;
      rooms.install();
      InternalContext.setManagerLocator(context.managers());
      platform.replaceGameLoader(context.serializer().classLoader());
      return Optional.of(Duration.ofNanos(platform.nanoTime() - startNanos));
    } finally {
      engine.rooms.setHeld(false);
      engine.admission.setHeld(false);
    }
  }

  private boolean isQuiet() {
    return !engine.commitLog.hasLiveAttempts() && !engine.rooms.isTicking();
  }

  private void start(Transaction txn) {
    try {
      rooms = engine.rooms.copy(txn);
    } catch (ObjectIOException unreadable) {
      throw unreadable.shouldRetry()
          ? unreadable
          : new ReloadException(
              Reason.UNREADABLE_WORLD,
              "This build cannot read a room that is running: %s. Undo that change, or declare a rename in sgs.app.upgrades."
                  .formatted(BootException.quote(unreadable)),
              null);
    }
    upgrade.noteCheck(txn);
    build.started(txn);
  }

  /** Runs a start-up to its end, and throws unless it has succeeded. */
  private void finish(StartUp startUp, Duration limit, Runnable meanwhile) {
    engine.scheduler.submit(startUp);
    try {
      while (!await(startUp.outcome::isDone, limit, meanwhile)) {
        if (!platform.isDebugged()) {
          throw ReloadException.busy(
              "The new build's start-up had not ended after %d s. Make it shorter, or restart the server."
                  .formatted(limit.toSeconds()));
        }
      }
    } catch (RuntimeException failure) {
      if (startUp.callOff() || startUp.isRehearsal()) {
        throw failure;
      }
      // The new build's writes may have committed, and then the old build must not run again.
      while (!platform.await(
          () -> startUp.outcome.isDone() || engine.commitLog.isClosed(), limit)) {}
    }
    Throwable failure = startUp.outcome.getNow(ReloadException.busy("The server has stopped."));
    if (failure instanceof ReloadException refusal) {
      throw refusal;
    } else if (failure != null) {
      throw new ReloadException(
          Reason.BAD_BUILD,
          "The new build failed as it started, and changed nothing: "
              + BootException.quote(failure)
              + ".",
          failure);
    }
  }

  private boolean await(BooleanSupplier condition, Duration limit, Runnable meanwhile) {
    return platform.await(
        () -> {
          meanwhile.run();
          checkNotStopping();
          return condition.getAsBoolean();
        },
        limit);
  }

  private void checkNotStopping() {
    if (stopping.getAsBoolean()) {
      throw ReloadException.busy("The server is stopping.");
    }
  }

  /** The writer calls this. */
  private void written(List<Version> batch) {
    if (uncheckedCount.addAndGet(batch.size()) > MAX_UNCHECKED_WRITES) {
      overflowed = true;
    } else {
      unchecked.add(batch);
    }
  }

  /** Checks the batches that the old build has stored meanwhile. */
  private void catchUp() {
    checkNotStopping();
    for (List<Version> batch = unchecked.poll(); batch != null; batch = unchecked.poll()) {
      upgrade.checkWritten(batch);
      uncheckedCount.addAndGet(-batch.size());
    }
    if (overflowed) {
      throw ReloadException.busy(
          "The world is changing faster than the new build can be checked against it. Reload at a quieter time, or restart the server.");
    }
  }
}
