package io.sgs.simulation;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Engine;
import io.sgs.engine.boot.Game;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.txn.Interference;
import io.sgs.engine.txn.Transaction;
import io.sgs.simulation.game.Workload;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.net.Port;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.store.Disk;
import io.sgs.simulation.store.FaultyStore;
import io.sgs.simulation.store.ForgetfulCache;
import io.sgs.simulation.time.SeededPlatform;
import io.sgs.simulation.time.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One process, from its boot to its end, put together and stopped as a real node is. */
final class Server {
  private final Config config;
  private final Timeline timeline;
  private final Dice dice;
  private final Faults faults;
  private final List<Entry> history;
  private final SeededPlatform platform;
  private final FaultyStore store;
  private final ForgetfulCache cache;
  private @Nullable Engine engine;
  private @Nullable Port port;
  private boolean stopWanted;

  Server(
      Config config, Disk disk, Timeline timeline, Dice dice, Faults faults, List<Entry> history) {
    this.config = config;
    this.timeline = timeline;
    this.dice = dice;
    this.faults = faults;
    this.history = history;
    this.platform = new SeededPlatform(timeline, dice);
    this.store = new FaultyStore(disk, timeline, dice, faults, this::kill);
    this.cache = new ForgetfulCache(dice);
  }

  /** Returns once it takes logins, or has died trying. */
  void boot() {
    history.add(new Entry.Booting());
    try {
      var started = new Engine(new Game(config), store, cache.cache(), platform, this::gameFailed);
      engine = started;
      started.interfere(
          new Interference() {
            @Override
            public void beforeCommit(Transaction txn) {
              timeline.interleave();
            }
          });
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

  /** Called before every step, of this process or not. */
  void disturb() {
    if (platform.isClosed()) {
      return;
    }
    cache.forget();
    stopWanted |= faults.strikes(Fault.CLEAN_RESTART);
    if (faults.strikes(Fault.CRASH)) {
      kill();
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
        engine.drain();
        port.part();
      }
    } catch (CancellationException killed) {
      history.add(new Entry.Note("Killed while stopping"));
    }
    kill();
  }

  void kill() {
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
    if (!platform.isClosed() && !Workload.isDeliberate(failure)) {
      history.add(new Entry.Broke(what, failure));
    }
  }
}
