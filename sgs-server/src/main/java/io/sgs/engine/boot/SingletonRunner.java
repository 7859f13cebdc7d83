package io.sgs.engine.boot;

import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.service.SingletonService;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;

/**
 * Activates one singleton service on this node, if no other live node owns it.
 *
 * <p>A transaction claims the service at the boot, and again whenever a node has gone. An owner
 * never gives the service up while its node lives. A node that stops leaves the cluster only after
 * {@link #stop}, so the next owner's activation follows this one's deactivation.
 */
final class SingletonRunner {
  private static final Logger log = QueuedLogger.of(SingletonRunner.class);
  private static final long FIRST_PAUSE_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(30).toNanos();

  /** {@code node} is the number under which this server stores. */
  record Parts(
      Platform platform, Scheduler scheduler, Peers peers, int node, GameFailures failures) {}

  private enum State {
    /** Another node owns the service, or nobody has asked yet. */
    STANDING_BY,
    CLAIMING,
    /** A node has gone since the claim began, so a claim that loses is made again. */
    CLAIMING_TOO_EARLY,
    /** The activation failed, and an alarm will try again. */
    PAUSED,
    ACTIVE
  }

  private final SingletonService service;
  private final String name;
  private final Parts parts;
  private final Executor thread;
  private volatile boolean stopping;

  // The service's thread owns these.
  private State state = State.STANDING_BY;
  private long pauseNanos = FIRST_PAUSE_NANOS;

  SingletonRunner(SingletonService service, String name, Parts parts) {
    this.service = service;
    this.name = name;
    this.parts = parts;
    this.thread = parts.platform.startPool("singleton", 1, Integer.MAX_VALUE);
  }

  SingletonService service() {
    return service;
  }

  void start() {
    parts.peers.onNodeGone(() -> post(this::lookForOwner));
    post(this::lookForOwner);
  }

  /** Completes once the service is not active, and never will be. */
  CompletableFuture<Void> stop() {
    stopping = true;
    return CompletableFuture.runAsync(
        () -> {
          if (state == State.ACTIVE) {
            state = State.STANDING_BY;
            service.deactivate();
          }
        },
        thread);
  }

  private void post(Runnable step) {
    try {
      thread.execute(
          () -> {
            if (!stopping) {
              step.run();
            }
          });
    } catch (RejectedExecutionException closed) {
      // The server has stopped.
    }
  }

  private void lookForOwner() {
    if (state == State.STANDING_BY) {
      claim();
    } else if (state == State.CLAIMING) {
      state = State.CLAIMING_TOO_EARLY;
    }
  }

  private void claim() {
    state = State.CLAIMING;
    var claim = new Call<>("Claiming the service " + name, Owner.SYSTEM, false, this::takeIfFree);
    var unused =
        claim
            .result()
            .whenComplete(
                (epoch, failure) ->
                    post(failure == null ? () -> claimed(epoch) : () -> tryAgainAfter(failure)));
    parts.scheduler.submit(claim);
  }

  /** Returns the new epoch, or nothing if another node owns the service. */
  private OptionalLong takeIfFree(Transaction txn) {
    SingletonOwner owner = SingletonOwner.of(txn, name);
    if (parts.peers.isOtherLiveNode(owner.node())) {
      return OptionalLong.empty();
    }
    var next = new SingletonOwner(parts.node, owner.epoch() + 1);
    next.store(txn, name);
    return OptionalLong.of(next.epoch());
  }

  private void claimed(OptionalLong epoch) {
    if (epoch.isPresent()) {
      activate(epoch.getAsLong());
    } else if (state == State.CLAIMING_TOO_EARLY) {
      claim();
    } else {
      state = State.STANDING_BY;
    }
  }

  private void activate(long epoch) {
    try {
      service.activate(epoch);
      state = State.ACTIVE;
      log.info("The service {} is active here, in epoch {}.", name, epoch);
    } catch (Exception | LinkageError | AssertionError | StackOverflowError failure) {
      tryAgainAfter(failure);
    }
  }

  private void tryAgainAfter(Throwable failure) {
    state = State.PAUSED;
    parts.failures.failed("Activating the service " + name, failure);
    parts.scheduler.alarms().after(pauseNanos, () -> post(this::claim));
    pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
  }
}
