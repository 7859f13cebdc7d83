package io.sgs.simulation;

import com.google.common.collect.Maps;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.simulation.check.Checker;
import io.sgs.simulation.client.Players;
import io.sgs.simulation.game.Recorder;
import io.sgs.simulation.game.Workload;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.net.Port;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.seed.Layers;
import io.sgs.simulation.store.Disk;
import io.sgs.simulation.time.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** One seed's run: a storm of work and faults, then a calm in which all must be finished. */
public final class Simulation {
  /** Longer than any delay of the game's, with any stall or outage before it. */
  private static final long SETTLE_NANOS = 120 * Timeline.SECOND;

  private static final long ANSWER_NANOS = 3 * Timeline.SECOND;

  /** Long enough for the delivery log to be trimmed. */
  private static final long TRIM_NANOS = 20 * Timeline.SECOND;

  /** The rows that last only as long as a session, a task or a job. */
  private static final List<Space> TRANSIENT_SPACES =
      List.of(
          Space.LOGIN,
          Space.ONLINE,
          Space.PLAYER,
          Space.LOG_RETENTION,
          Space.RESUME,
          Space.HANDLED,
          Space.DELIVERY,
          Space.MEMBER,
          Space.MEMBERSHIP,
          Space.TIMER,
          Space.WALL_TIMER,
          Space.JOB);

  private final List<Entry> history = new ArrayList<>();
  private final Dice dice;
  private final Faults faults;
  private final Timeline timeline;
  private final Recorder recorder;
  private final Disk disk;
  private final Config config;

  private final Layers layers;

  /** Whether each boot is a new node of a cluster, which takes over from the one before. */
  private final boolean clustered;

  private Server server;

  private Simulation(long seed) {
    dice = new Dice(seed);
    faults = new Faults(dice, history);
    timeline = new Timeline(dice, faults);
    recorder = new Recorder(timeline, history);
    disk = new Disk();
    layers = Layers.choose(dice);
    clustered = dice.chance(0.4);
    config = SmallLimits.choose(dice, layers);
    server = newServer();
  }

  private Server newServer() {
    return new Server(config, clustered, disk, timeline, dice, faults, history, recorder);
  }

  /** The same seed and the same code always give the same outcome. */
  public static Outcome run(long seed) {
    var simulation = new Simulation(seed);
    try {
      simulation.play();
    } catch (RuntimeException failure) {
      simulation.history.add(new Entry.Broke("The run", failure));
    }
    return new Outcome(
        seed, simulation.history, simulation.faults.struck(), Checker.check(simulation.history));
  }

  private void play() {
    history.add(new Entry.Began(clustered, config.get(Settings.LOGIN_REPLACES)));
    history.add(
        new Entry.ResumeLimits(
            config.get(Settings.RESUME_GRACE).toMillis(),
            config.get(Settings.RESUME_BACKLOG),
            config.get(Settings.RESUME_BUDGET)));
    history.add(new Entry.Note(clustered ? "A cluster" : "A lone server"));
    history.add(
        new Entry.Note(
            Maps.filterKeys(
                    new TreeMap<>(config.properties()), key -> !key.equals(Settings.APP_ROOT.key()))
                .toString()));
    try (var workload = new Workload(recorder, timeline, dice, faults, layers)) {
      var players =
          new Players(
              workload.players(), () -> server.port(), timeline, dice, faults, history, layers);
      timeline.beforeEachStep(() -> server.disturb());
      server.boot();
      storm();
      if (layers.rooms()) {
        // Rooms promise more of a clean stop than of a crash, and chance alone makes few.
        reboot();
        storm();
      }
      calm(workload, players);
    } finally {
      server.end();
    }
  }

  private void storm() {
    long lastStep = timeline.steps() + dice.between(1000, 6000);
    serveUntil(() -> timeline.steps() >= lastStep, Long.MAX_VALUE / 2);
  }

  private void calm(Workload workload, Players players) {
    faults.stop();
    timeline.mendWallClock();
    if (layers.rooms()) {
      settleRooms();
      workload.closeRooms();
    }
    settle(SETTLE_NANOS);
    players.logInEach();
    settle(ANSWER_NANOS);
    players.sendFromEach();
    if (server.mayReload()) {
      // Only now must every link last, and so only now would one that a reload closes show.
      server.startReload();
    }
    settle(ANSWER_NANOS);
    players.logOutEach();
    settle(ANSWER_NANOS);
    settle(TRIM_NANOS);
    Port port = server.port().orElseThrow();
    history.add(new Entry.Remaining("open sockets", port.openSockets()));
    history.add(new Entry.Remaining("unreleased buffers", port.heldBuffers()));
    for (Space space : TRANSIENT_SPACES) {
      history.add(
          new Entry.Remaining(
              space + " rows", disk.scan(KeyRange.all(space), Integer.MAX_VALUE).size()));
    }
    history.add(new Entry.Remaining("rows of rooms", disk.roomRows()));
    if (clustered) {
      history.add(new Entry.Remaining("nodes that have gone", disk.nodes().goneCount()));
      history.add(new Entry.Remaining("rows of the nodes' logs", disk.nodes().trimmableRows()));
    }
    // One more boot reads the whole world back from the disk.
    server.end();
    reboot();
  }

  /** Ticks are dear, so this waits no longer than the checker needs. */
  private void settleRooms() {
    for (long nanos = Timeline.SECOND / 2; nanos < SETTLE_NANOS; nanos *= 2) {
      serveUntil(() -> false, nanos);
      history.add(new Entry.RoomsSettled());
      int last = history.size() - 1;
      if (Checker.check(history).filter(found -> found.position() == last).isEmpty()) {
        return;
      }
      history.remove(last);
    }
    history.add(new Entry.RoomsSettled());
  }

  private void settle(long nanos) {
    serveUntil(() -> false, nanos);
    history.add(new Entry.Settled());
  }

  /** Reboots as often as it must. The time starts again with each boot. */
  private void serveUntil(BooleanSupplier condition, long nanos) {
    while (timeline.runUntil(() -> condition.getAsBoolean() || !server.isServing(), nanos)
        && !condition.getAsBoolean()) {
      if (history.stream().anyMatch(Entry.Broke.class::isInstance)) {
        throw new IllegalStateException("The server broke.");
      }
      reboot();
    }
  }

  private void reboot() {
    server.stop();
    long fromMillis = timeline.nanoTime() / Timeline.MILLISECOND;
    long downMillis =
        faults.strikes(Fault.LONG_DOWNTIME) ? dice.between(1000, 5000) : dice.spread(1, 1000);
    history.add(new Entry.Down(fromMillis, fromMillis + downMillis));
    timeline.pass(downMillis * Timeline.MILLISECOND);
    server = newServer();
    server.boot();
  }
}
