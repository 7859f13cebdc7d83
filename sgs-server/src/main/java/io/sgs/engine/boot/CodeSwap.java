package io.sgs.engine.boot;

import io.sgs.app.ObjectIOException;
import io.sgs.engine.boot.ReloadException.Reason;
import io.sgs.engine.classpath.GameClassLoader;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import io.sgs.engine.txn.TransactionContext;
import io.sgs.engine.world.Upgrade;
import io.sgs.engine.world.UpgradeException;
import io.sgs.internal.InternalContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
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
 * <h2>Several nodes</h2>
 *
 * <p>To the other nodes a swap looks like a rolling deploy. The new build is registered before it
 * writes, as a node that starts would be, and the build that loses is withdrawn afterwards, as one
 * that stops. What the others store meanwhile is left to their guards, as it is at a boot.
 *
 * <p>The store may refuse commits of the old build during the hold. Those are back in their queues
 * once the log has drained, and run on whichever build then serves.
 *
 * <h2>Failures</h2>
 *
 * <p>A crash at any point is an ordinary crash. The next boot checks whichever build it finds. A
 * store that is away refuses the swap, unless it went away with the start-up's commit in its hands.
 * Then nobody knows which build may run, so the hold lasts until the store answers.
 */
final class CodeSwap {
  private static final Duration LONGEST_WAIT_FOR_QUIET = Duration.ofMillis(100);
  private static final Duration BETWEEN_HOLDS = Duration.ofMillis(400);
  private static final int MAX_HOLDS = 20;
  private static final Duration REHEARSAL_LIMIT = Duration.ofSeconds(60);
  private static final Duration HELD_LIMIT = Duration.ofSeconds(5);
  private static final int MAX_UNCHECKED_WRITES = 1_000_000;

  /** Each check asks the store for new classes, which is a round trip on a shared one. */
  private static final int WRITES_WORTH_A_CHECK = 1024;

  private static final long STORE_CHECK_NANOS = Duration.ofSeconds(1).toNanos();
  private static final Duration UNDECIDED_AFTER = Duration.ofSeconds(2);

  private final Assembly engine;
  private final Platform platform;
  private final GameBuild build;
  private final Upgrade upgrade;
  private final BooleanSupplier stopping;
  private final Runnable onUndecided;
  private long storeCheckedNanos; // The thread of the swap owns it.

  // The writer adds to these, and the thread of the swap takes away.
  private final Queue<List<Version>> unchecked = new ConcurrentLinkedQueue<>();
  private final AtomicInteger uncheckedCount = new AtomicInteger();
  private volatile boolean overflowed;

  private volatile RoomModule.Copies rooms = () -> {}; // A worker writes it.

  CodeSwap(
      Assembly engine,
      GameBuild build,
      Upgrade upgrade,
      BooleanSupplier stopping,
      Runnable onUndecided) {
    this.engine = engine;
    this.platform = engine.platform;
    this.build = build;
    this.upgrade = upgrade;
    this.stopping = stopping;
    this.onUndecided = onUndecided;
    this.storeCheckedNanos = platform.nanoTime();
  }

  /** Returns for how long events were held. */
  Duration run() {
    engine.writer.watch(this::written);
    try {
      List<Integer> migrations = upgrade.pendingMigrations();
      if (!migrations.isEmpty()) {
        throw ReloadException.needsRestart(
            "It has migration %d to run, which needs the world to itself.%s"
                .formatted(
                    migrations.get(0),
                    engine.registration instanceof BuildRegistration.Alone
                        ? ""
                        : " Stop all nodes, and then start them on this build."));
      }
      upgrade.check(this::keepUp);
      return registerAndSwap();
    } catch (UpgradeException refusal) {
      throw new ReloadException(Reason.UNREADABLE_WORLD, refusal.getMessage(), null);
    } finally {
      engine.writer.watch(unused -> {});
    }
  }

  private Duration registerAndSwap() {
    BuildRegistration old = engine.registration;
    BuildRegistration next = old.next(GameClassLoader.digestOf(build.config().classLoader()));
    Duration held;
    try {
      held = rehearseAndSwap(engine.contextFor(build, next), next);
    } catch (RuntimeException | Error refusal) {
      var unused = next.withdraw(engine);
      throw refusal;
    }
    // The operator may reload the next node as soon as this one has answered.
    CompletableFuture<?> withdrawn = old.withdraw(engine);
    platform.await(() -> withdrawn.isDone() || stopping.getAsBoolean(), HELD_LIMIT);
    return held;
  }

  private Duration rehearseAndSwap(TransactionContext context, BuildRegistration next) {
    finish(new StartUp(context, platform, true, this::rehearse), REHEARSAL_LIMIT, this::keepUp);
    for (int holds = 0; holds < MAX_HOLDS; holds++) {
      Optional<Duration> held = holdAndSwap(context, next);
      if (held.isPresent()) {
        return held.get();
      }
      await(() -> false, BETWEEN_HOLDS, this::keepUp);
    }
    throw ReloadException.busy(
        "A transaction or a room's tick was running for too long in each of %d tries. Look for slow game code in the console, and reload again."
            .formatted(MAX_HOLDS));
  }

  private void rehearse(Transaction txn) {
    build.started(txn);
    engine.rooms.rehearse(txn);
  }

  /** Returns nothing if what was running did not finish in time. */
  private Optional<Duration> holdAndSwap(TransactionContext context, BuildRegistration next) {
    catchUp();
    long startNanos = platform.nanoTime();
    engine.admission.setHeld(true);
    engine.rooms.setHeld(true);
    try {
      if (!await(this::isQuiet, LONGEST_WAIT_FOR_QUIET, this::keepUp)) {
        return Optional.empty();
      } else if (!await(engine.commitLog::isDrained, HELD_LIMIT, this::keepUp)) {
        throw ReloadException.storeAway(
            "It took over %d s to write a batch.".formatted(HELD_LIMIT.toSeconds()));
      }
      catchUp();
      finish(new StartUp(context, platform, false, this::start), HELD_LIMIT, () -> {});
      engine.serving = context;
      engine.registration = next;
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
    engine.commitLog.suspendWaitingAttempts();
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
          () -> startUp.outcome.isDone() || engine.commitLog.isClosed(), UNDECIDED_AFTER)) {
        onUndecided.run();
      }
      if (startUp.outcome.getNow(failure) != null) {
        throw failure;
      }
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
          checkStore();
          return condition.getAsBoolean();
        },
        limit);
  }

  /** Transactions wait out an outage, so a long wait has to ask whether there is one. */
  private void checkStore() {
    if (platform.nanoTime() - storeCheckedNanos > STORE_CHECK_NANOS) {
      engine.registration.checkStore();
      storeCheckedNanos = platform.nanoTime();
    }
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

  private void keepUp() {
    checkNotStopping();
    if (uncheckedCount.get() >= WRITES_WORTH_A_CHECK) {
      catchUp();
    }
  }

  /** Checks the batches that the old build has stored meanwhile. */
  private void catchUp() {
    checkNotStopping();
    var writes = new ArrayList<Version>();
    for (List<Version> batch = unchecked.poll(); batch != null; batch = unchecked.poll()) {
      writes.addAll(batch);
    }
    if (!writes.isEmpty()) {
      upgrade.checkWritten(writes);
      uncheckedCount.addAndGet(-writes.size());
    }
    if (overflowed) {
      throw ReloadException.busy(
          "The world is changing faster than the new build can be checked against it. Reload at a quieter time, or restart the server.");
    }
  }
}
