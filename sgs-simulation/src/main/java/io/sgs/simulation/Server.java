package io.sgs.simulation;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Engine;
import io.sgs.engine.boot.Game;
import io.sgs.engine.boot.GameBuild;
import io.sgs.engine.boot.ReloadException;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.schedule.Observer;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.TestHooks;
import io.sgs.engine.txn.Transaction;
import io.sgs.simulation.game.Recorder;
import io.sgs.simulation.game.Workload;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.net.Port;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.store.Disk;
import io.sgs.simulation.store.FaultyStore;
import io.sgs.simulation.store.LoneStore;
import io.sgs.simulation.store.NodeStore;
import io.sgs.simulation.time.Coroutine;
import io.sgs.simulation.time.SeededPlatform;
import io.sgs.simulation.time.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One process, from its boot to its end, put together and stopped as a real node is. */
final class Server implements TestHooks {
  private static final String TICK_OF_ROOM = "A tick of room ";
  private static final String CHECKPOINT_OF_ROOM = "The checkpoint of room ";
  private static final Duration WAIT_FOR_RELOAD = Duration.ofSeconds(5);

  private final Config config;
  private final boolean clustered;
  private final Timeline timeline;
  private final Dice dice;
  private final Faults faults;
  private final List<Entry> history;
  private final SeededPlatform platform;
  private final FaultyStore store;
  private final Recorder recorder;
  private final double evictionChance;
  private @Nullable Engine engine;
  private @Nullable Port port;
  private @Nullable Coroutine reload;
  private boolean stopWanted;

  Server(
      Config config,
      boolean clustered,
      Disk disk,
      Timeline timeline,
      Dice dice,
      Faults faults,
      List<Entry> history,
      Recorder recorder) {
    this.config = config;
    this.clustered = clustered;
    this.timeline = timeline;
    this.dice = dice;
    this.faults = faults;
    this.history = history;
    this.platform = new SeededPlatform(timeline, dice);
    this.recorder = recorder;
    this.store =
        clustered
            ? new NodeStore(disk, platform, timeline, dice, faults, this::kill, recorder::durable)
            : new LoneStore(disk, timeline, dice, faults, this::kill, recorder::durableThrough);
    this.evictionChance = dice.pick(List.of(0.0, 0.05, 0.5));
  }

  /** Returns once it takes logins, or has died trying. */
  void boot() {
    recorder.booting();
    try {
      var hooks = new Engine.Hooks(this::gameFailed, Observer.NONE, this);
      var started = new Engine(new Game(config), store, platform, hooks);
      engine = started;
      var unused = started.fatal().thenAccept(this::engineFailed);
      started.boot();
      port = new Port(config, started.gateway(), timeline, platform, dice);
    } catch (CancellationException
        | StoreUnavailableException
        | StoreFailedException
        | BootException failure) {
      if (failure instanceof BootException && !store.hasFailed()) {
        history.add(new Entry.Broke("The boot", failure));
      }
      kill();
    }
  }

  /** Evicts some of what the attempt has read, and lets others run before it is validated. */
  @Override
  public void beforeCommit(Transaction txn) {
    for (Version read : txn.attempt().reads()) {
      if (dice.chance(evictionChance)) {
        requireNonNull(engine).parts().versions().evict(read.key());
      }
    }
    timeline.interleave();
    // The transaction that clears up after a failed checkpoint writes one row, and is spared.
    if (txn.attempt().writes().size() > 1
        && txn.describe().startsWith(CHECKPOINT_OF_ROOM)
        && faults.strikes(Fault.CHECKPOINT_FAILURE)) {
      noteRoomFailed(txn.describe());
      throw Workload.deliberateFailure();
    }
  }

  /** The engine's descriptions of a room's work end in the room's id. */
  private void noteRoomFailed(String what) {
    history.add(new Entry.RoomFailed(Long.parseLong(what.substring(what.lastIndexOf(' ') + 1))));
  }

  /** Called before every step, of this process or not. */
  void disturb() {
    if (platform.isClosed()) {
      return;
    }
    stopWanted |= faults.strikes(Fault.CLEAN_RESTART);
    stopWanted |= isReloading() && faults.strikes(Fault.STOP_IN_RELOAD);
    if (faults.strikes(Fault.CRASH) || (isReloading() && faults.strikes(Fault.CRASH_IN_RELOAD))) {
      kill();
    } else if (mayReload() && faults.strikes(Fault.RELOAD)) {
      startReload();
    }
  }

  boolean mayReload() {
    return !clustered && port().isPresent() && !isReloading();
  }

  boolean isReloading() {
    return reload != null && !reload.isDone();
  }

  /** Begins to move to a new build, which has the same classes. */
  void startReload() {
    history.add(new Entry.Reloading(faults.haveStopped()));
    reload = new Coroutine(this::swapBuilds);
    platform.startStage("reload", reload);
  }

  private void swapBuilds() {
    try {
      requireNonNull(engine).swap(new GameBuild(config), () -> stopWanted);
      history.add(new Entry.Reloaded());
    } catch (ReloadException | StoreUnavailableException refusal) {
      if (!store.hasFailed()) {
        history.add(new Entry.ReloadRefused(refusal.toString()));
      }
    } catch (CancellationException | StoreFailedException processEnds) {
      // The next boot finds out whether the start-up committed.
    }
  }

  boolean isServing() {
    return !platform.isClosed() && !stopWanted;
  }

  Optional<Port> port() {
    return isServing() ? Optional.ofNullable(port) : Optional.empty();
  }

  /** Stops cleanly, if it is still alive. */
  void stop() {
    stopWanted = true;
    try {
      if (engine != null && port != null && !platform.isClosed()) {
        timeline.pass(dice.spread(1000, 10 * Timeline.MILLISECOND));
        platform.await(() -> !isReloading(), WAIT_FOR_RELOAD);
        long fromNanos = timeline.nanoTime();
        engine.drain();
        if (!store.hasFailed()
            && timeline.nanoTime() - fromNanos < config.get(Settings.SHUTDOWN_TIMEOUT).toNanos()) {
          history.add(new Entry.StoppedCleanly());
        }
        port.part();
      }
    } catch (CancellationException killed) {
      history.add(new Entry.Note("Killed while stopping"));
    }
    end();
  }

  /** Kills it, and lets the thread of its reload end. No step may be running. */
  void end() {
    kill();
    while (reload != null && !reload.isDone()) {
      reload.step();
    }
  }

  private void kill() {
    if (!platform.isClosed()) {
      history.add(new Entry.Note("The process ends"));
      platform.close();
      store.close();
      if (port != null) {
        port.cutAll();
      }
    }
  }

  private void engineFailed(Throwable failure) {
    stopWanted = true;
    if (!(failure instanceof StoreFailedException)) {
      history.add(new Entry.Broke("The engine", failure));
    }
  }

  private void gameFailed(String what, Throwable failure) {
    boolean inTick = what.startsWith(TICK_OF_ROOM);
    if (inTick) {
      noteRoomFailed(what);
    }
    // A room needs the store when it first writes or reads an object of some class.
    boolean excused =
        Workload.isDeliberate(failure)
            || (inTick && (failure instanceof StoreUnavailableException || store.hasFailed()));
    if (!platform.isClosed() && !excused) {
      history.add(new Entry.Broke(what, failure));
    }
  }
}
