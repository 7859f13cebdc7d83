package io.sgs.simulation.cluster;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Engine;
import io.sgs.engine.boot.Game;
import io.sgs.engine.boot.Ports;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.Observer;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.TestHooks;
import io.sgs.engine.txn.Transaction;
import io.sgs.simulation.store.LiveNodeStore;
import io.sgs.simulation.time.SeededPlatform;
import io.sgs.simulation.time.Timeline;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One process among several, with a real engine and no clients. */
public final class SimulatedNode implements TestHooks {
  private enum Phase {
    BOOTING,
    SERVING,
    DRAINING,
    STOPPED_CLEANLY,
    KILLED
  }

  private static final String TICK = "A tick of room ";
  private static final String CHECKPOINT = "The checkpoint of room ";
  private static final String REASSIGNMENT = "Finding a server for room ";

  private final Scene scene;
  private final Config config;
  private final SeededPlatform platform;
  private final LiveNodeStore store;

  private Phase phase = Phase.BOOTING;
  private @Nullable Engine engine;
  private long stopNanos = Long.MAX_VALUE;
  private boolean failed;

  /** Joins the cluster. */
  public SimulatedNode(Scene scene, Config config) {
    this.scene = scene;
    this.config = config;
    this.platform = new SeededPlatform(scene.timeline, scene.dice);
    this.store =
        new LiveNodeStore(
            scene.disk,
            platform,
            scene.timeline,
            scene.dice,
            scene.faults,
            scene.leaseNanos,
            this::kill,
            scene.checker::stored);
    scene.nodes.add(this);
  }

  /** Returns once it serves, or has died trying. The other nodes run meanwhile. */
  public void boot() {
    scene.note(this + " boots");
    try {
      var hooks = new Engine.Hooks(this::gameFailed, Observer.NONE, this);
      var started = new Engine(new Game(config), store, platform, hooks);
      engine = started;
      var unused = started.fatal().thenAccept(this::engineFailed);
      // Rooms go only to nodes that publish an address. Nothing listens on this one.
      var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
      started.role().listensOn(List.of(new Ports.Port(config.acceptors().get(0), address)));
      started.boot();
      phase = phase == Phase.BOOTING ? Phase.SERVING : phase;
    } catch (CancellationException
        | StoreUnavailableException
        | StoreFailedException
        | BootException failure) {
      // A node that loses its lease as it boots has failed, and engineFailed has judged the cause.
      if (failure instanceof BootException && !failed && !store.hasFailed() && !isLost()) {
        scene.broke("The boot of " + this, failure);
      }
      kill();
    }
  }

  /** Runs a transaction. If the node ends first, the result never comes. */
  public <T> CompletableFuture<T> submit(Supplier<T> work) {
    CompletableFuture<T> result =
        requireNonNull(engine).submit(new Call<>("A move", Owner.SYSTEM, false, txn -> work.get()));
    var unused =
        result.whenComplete(
            (value, failure) -> {
              if (failure != null && isRunning()) {
                scene.broke("A move on " + this, failure);
              }
            });
    return result;
  }

  /** Lets others run before the attempt is validated, and now and then for longer than a lease. */
  @Override
  public void beforeCommit(Transaction txn) {
    if (txn.describe().startsWith(REASSIGNMENT) && !txn.attempt().writes().isEmpty()) {
      scene.checker.reassigning(roomIn(txn.describe()), this);
    }
    scene.timeline.interleave();
    if (scene.faults.haveStopped() || !isRunning()) {
      return;
    } else if (phase == Phase.DRAINING
        && txn.describe().startsWith(CHECKPOINT)
        && scene.dice.chance(0.03)) {
      // The node that this checkpoint gives its room to may be gone, and searched for, by the
      // commit.
      scene.dice.pick(scene.running()).kill();
      scene.timeline.pass(2 * scene.leaseNanos);
    } else if (scene.dice.chance(0.005)) {
      scene.timeline.pass(scene.dice.spread(Timeline.MILLISECOND, scene.leaseNanos));
    }
  }

  /** The engine's descriptions of a room's work end in the room's id. */
  private static long roomIn(String description) {
    return Long.parseLong(description.substring(description.lastIndexOf(' ') + 1));
  }

  private void gameFailed(String what, Throwable failure) {
    // A room needs the store when it first writes or reads an object of some class.
    if (what.startsWith(TICK) && failure instanceof StoreUnavailableException) {
      scene.checker.failed(roomIn(what));
    } else if (isRunning() && !store.hasFailed()) {
      scene.broke(what + " on " + this, failure);
    }
  }

  /** A real process takes a moment to exit too, and its rooms tick on until then. */
  private void engineFailed(Throwable failure) {
    scene.note(this + " fails");
    failed = true;
    stopIn(scene.dice.spread(Timeline.MILLISECOND, Timeline.SECOND));
    if (!(failure instanceof StoreFailedException) && isRunning()) {
      scene.broke("The engine of " + this, failure);
    }
  }

  void pause(long nanos) {
    platform.pause(nanos);
  }

  void silenceLease(long nanos) {
    store.cluster().silence(nanos);
  }

  void drain() {
    phase = Phase.DRAINING;
    var unused = requireNonNull(engine).role().drain(Duration.ofSeconds(4));
  }

  /** Calls off any drain. */
  public void reopen() {
    if (phase == Phase.DRAINING) {
      phase = Phase.SERVING;
      requireNonNull(engine).role().reopen();
      scene.reach(Milestone.REOPENED_NODE);
    }
  }

  void stopIn(long nanos) {
    stopNanos = Math.min(stopNanos, scene.timeline.nanoTime() + nanos);
  }

  public boolean isDueToStop() {
    return scene.timeline.nanoTime() >= stopNanos;
  }

  /** Stops cleanly if it can. The other nodes run meanwhile, so no step may be running. */
  public void stop() {
    scene.note(this + " stops");
    long fromNanos = scene.timeline.nanoTime();
    try {
      requireNonNull(engine).drain();
      long tookNanos = scene.timeline.nanoTime() - fromNanos;
      if (!failed
          && !store.hasFailed()
          && !isLost()
          && tookNanos < config.get(Settings.SHUTDOWN_TIMEOUT).toNanos()) {
        end(Phase.STOPPED_CLEANLY);
      }
      store.cluster().leave();
    } catch (CancellationException killed) {
      // Its lease has to run out.
    }
    kill();
  }

  void kill() {
    end(Phase.KILLED);
  }

  private void end(Phase last) {
    if (isRunning()) {
      scene.note(this + " is " + last);
      phase = last;
      platform.close();
      store.close();
      if (store.hasFencedBatch()) {
        scene.reach(Milestone.FENCED_BATCH);
      }
    }
  }

  boolean isRunning() {
    return phase != Phase.STOPPED_CLEANLY && phase != Phase.KILLED;
  }

  boolean hasBooted() {
    return phase != Phase.BOOTING;
  }

  /** Whether it can store nothing more, and did not store its rooms' last ticks first. */
  boolean isLost() {
    return phase == Phase.KILLED || (isRunning() && store.cluster().hasLostLease());
  }

  /** Whether the innermost step that is running is this node's. */
  boolean isStepping() {
    return platform.isStepping();
  }

  long rewindsOf(long room) {
    return requireNonNull(engine).parts().rooms().rows().stream()
        .filter(row -> row.id() == room)
        .findFirst()
        .orElseThrow()
        .rewinds();
  }

  @Override
  public String toString() {
    return "node " + store.node();
  }
}
