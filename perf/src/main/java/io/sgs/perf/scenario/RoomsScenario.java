package io.sgs.perf.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.app.AppListener;
import io.sgs.example.skirmish.Arena;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.rooms.DurableGame;
import io.sgs.perf.rooms.RoomGame;
import io.sgs.perf.script.MatchClient;
import io.sgs.perf.script.RoomPacketClient;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Varints;
import io.sgs.wire.rooms.Packets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;

/** A fixed number of rooms, by themselves or beside work in the durable world. */
@Traits(
    name = "rooms",
    description = "matches of the example Skirmish, each in a room",
    timed = "ticks, from when each was due",
    clients = 400,
    rate = 20,
    warmUpSeconds = 25,
    seconds = 10,
    flags = {"--durable", "--churn", "--beside", "--reloads"},
    runsOnNodes = false,
    rules = RoomsScenario.RoomPacketRules.class,
    colyseusGame = Colyseus.Game.ROOMS,
    game = RoomGame.class)
class RoomsScenario implements Scenario {
  /** What the durable world does while rooms are measured. */
  enum Beside {
    NOTHING,
    /** The scenario {@code transfer} runs at half of the rate that it reaches without rooms. */
    TRANSFER,
    /** The scenario {@code update} runs in the same way. */
    UPDATE,
    /** The store's syncs are held for a second at a time, and a few bystanders transfer. */
    STALL
  }

  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(
        !server.foreignGame(),
        name()
            + " plays a game of its own. To load your rooms, write a RecordBot for the scenario bot.");
    UsageException.unless(
        options.beside != Beside.UPDATE || !server.withRelease(),
        "Another release plays its own game of rooms, so --against DIR takes no --beside update.");
    Double rate = options.besideRate;
    UsageException.unless(
        rate == null || rate == 0 || (rate >= 0.0001 && rate <= 1e6),
        "--beside-rate must be 0, or from 0.0001 to 1000000.");
    UsageException.within("--beside-clients", options.besideClients, 1, SizeOptions.MAX_CLIENTS);
    UsageException.unless(
        !options.churn
            || !(options.durable || options.resumable || options.beside != Beside.NOTHING),
        "--churn takes no --durable, --resumable or --beside.");
    if (options.churn && options.maxGrowthPercent == null) {
      // The rooms that are open, and what they hold, differ from one moment to the next.
      options.maxGrowthPercent = 10.0;
    }
    options.channelSize = roomSize(options);
  }

  @Override
  public Class<? extends AppListener> game(Load load) {
    if (churns(load)) {
      return RoomGame.Churning.class;
    }
    return load.options().durable ? DurableGame.class : traits().game();
  }

  @Override
  public Map<String, String> settings(Load load) {
    if (load.server().isBaseline()) {
      return Map.of();
    }
    var settings = new HashMap<String, String>();
    // Late ticks are what the harness looks for, so the server must not refuse rooms before then.
    settings.put("sgs.rooms.load.max", "1000");
    settings.put(ServerProcess.MAY_HOLD_KEY, "" + (beside(load) == Beside.STALL));
    if (beside(load) == Beside.UPDATE) {
      settings.put(RoomGame.UPDATES_KEY, "true");
    }
    return settings;
  }

  @Override
  public Class<? extends Client> client(Load load) {
    if (churns(load)) {
      return RoomPacketClient.Churning.class;
    }
    return switch (load.server().kind()) {
      case SGS -> load.options().durable ? MatchClient.Durable.class : RoomPacketClient.class;
      case NETTY, THREADS -> RoomPacketClient.class;
      case COLYSEUS -> MatchClient.OnColyseus.class;
    };
  }

  @Override
  public int extraClients(Load load) {
    return beside(load) == Beside.NOTHING ? 0 : load.options().besideClients;
  }

  @Override
  public void play(Trial trial, Load load) {
    if (churns(load)) {
      playWithChurn(trial, load);
    } else if (beside(load) == Beside.NOTHING) {
      measure(trial, load, new Steady(trial, load));
    } else {
      playBeside(trial, load);
    }
  }

  private static void playWithChurn(Trial trial, Load load) {
    ServerProcess server = requireNonNull(trial.rig().server());
    var steady = new Steady(trial, load);
    steady.skipCalm();
    Reloads.warmUp(trial, load);
    long warmMetaspace = server.readFootprint().metaspaceBytes();
    Gauges warm = trial.live();
    measure(trial, load, steady);
    trial
        .findings()
        .add("matches finished", (double) steady.crowd().get(Count.MATCHES_FINISHED), Unit.COUNT);
    trial.awaitSessions(load.clients());
    // When the load stops, some players of a match may have moved on and others not.
    long mostRooms = 2L * ((load.clients() - 1) / Arena.PLAYERS + 1);
    trial.await(
        () -> server.rooms() <= mostRooms,
        server::rooms,
        () -> "%d rooms are open for %d players.".formatted(server.rooms(), load.clients()));
    Leaks.check(trial, load, warm);
    Leaks.checkMetaspace(trial, load, warmMetaspace);
  }

  private static void playBeside(Trial trial, Load load) {
    boolean stalls = beside(load) == Beside.STALL;
    boolean findsPeak = !stalls && load.options().besideRate == null;
    double peak = findsPeak ? peakRate(trial, load) : Double.NaN;
    double rate =
        findsPeak
            ? Math.max(1, peak / 2 / load.options().besideClients)
            : requireNonNullElse(load.options().besideRate, 0.0);
    Shape paced =
        stalls
            ? load.shape().paced(Bystanders.COUNT, 20)
            : load.shape().paced(load.options().besideClients, rate);
    Crowd customers = startCustomers(trial, load, paced);
    if (!stalls && !findsPeak) {
      trial.pass(load.warmUp()); // A cold server would fall behind, and seat no players.
    }
    var steady = new Steady(trial, load);
    if (stalls) {
      trial.rig().servers().forEach(ServerProcess::holdSyncs);
    }
    Window calm =
        trial.watch(
            customers,
            open -> {
              steady.passCalm();
              if (load.reloads() > 0) {
                trial.awaitAnswer(open);
              }
            });
    Window requests =
        trial.watch(
            customers,
            window -> {
              measure(trial, load, steady);
              window.stopCounting();
              trial.stop(customers);
            });
    Findings findings = trial.findings();
    String work = beside(load) == Beside.UPDATE ? "update" : "transfer";
    findings.add(work + "s at their peak", peak, Unit.PER_SECOND);
    findings.add(work + "s", requests.rate(Count.OPERATIONS), Unit.PER_SECOND);
    findings.add("slowest " + work, requests.millis(Timing.LATENCY, 100), Unit.MILLISECONDS);
    findings.add(
        "slowest " + work + " in the calm", calm.millis(Timing.LATENCY, 100), Unit.MILLISECONDS);
  }

  int roomSize(SizeOptions options) {
    return Arena.PLAYERS;
  }

  private static boolean churns(Load load) {
    return load.options().churn && !load.server().isBaseline();
  }

  /** A baseline has no durable world. */
  private static Beside beside(Load load) {
    return load.server().isBaseline() ? Beside.NOTHING : load.options().beside;
  }

  private static double peakRate(Trial trial, Load load) {
    trial.phase("peak");
    Crowd customers =
        startCustomers(trial, load, load.shape().paced(load.options().besideClients, 0));
    trial.pass(load.warmUp());
    Window window = trial.watch(customers, unused -> trial.pass(load.duration()));
    trial.stop(customers);
    // The paced customers log in under the same names.
    customers.obey(Order.of(Order.Kind.DROP));
    trial.awaitSessions(0);
    return window.rate(Count.OPERATIONS);
  }

  private static Crowd startCustomers(Trial trial, Load load, Shape shape) {
    Class<? extends Client> script =
        beside(load) == Beside.UPDATE
            ? UpdateScenario.UpdateClient.class
            : TransferScenario.TransferClient.class;
    Crowd customers = trial.sideCrowd(script, shape);
    trial.logIn(customers, Order.Kind.GROW, shape.clients(), Duration.ZERO);
    customers.start();
    return customers;
  }

  private static void measure(Trial trial, Load load, Steady steady) {
    addFigures(trial.findings(), steady.measure(), load.clients(), load.shape().channelSize());
  }

  static void addFigures(Findings findings, Window window, int players, int roomSize) {
    double rooms = Math.ceil((double) players / roomSize);
    // A server whose timer drifts runs fewer ticks than the time would allow.
    double skipped = (double) window.growth(Count.SKIPPED_TICKS);
    double ticks = (window.growth(Count.OPERATIONS) - skipped) / players;
    double movements = (double) window.growth(Count.MOVEMENTS);
    double microsPerTick = window.gaugeGrowth(Gauges::cpuNanos) / 1e3 / ticks;
    findings.add("server CPU per room and tick", microsPerTick / rooms, Unit.MICROSECONDS);
    findings.add("server CPU per player and tick", microsPerTick / players, Unit.MICROSECONDS);
    findings.add(Figure.TICK_BYTES, window.growth(Count.ROOM_BYTES) / ticks / players, Unit.BYTES);
    findings.add(
        "moved entities in view", movements / window.growth(Count.SAMPLED_STATES), Unit.MEAN);
    findings.add(
        "bytes per moved entity", window.growth(Count.MOVEMENT_BYTES) / movements, Unit.MEAN);
    findings.add("skipped ticks", 100 * skipped / window.growth(Count.OPERATIONS), Unit.PERCENT);
  }

  /**
   * The traffic of rooms with no game in it. At each tick, each player gets a state packet of the
   * size that they asked for, which is a header and then zeros.
   */
  static final class RoomPacketRules implements Rules {
    /** As in SGS, this many rooms share a wake-up, and the groups are spread over the period. */
    private static final int ROOMS_PER_GROUP = 8;

    private static final int GROUP_MILLIS = 2;

    private final Map<Integer, Group> groups = new ConcurrentHashMap<>();

    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      if (in.getByte(at) == RoomGame.JOIN) {
        Group group =
            groups.computeIfAbsent(
                in.getInt(at + 1) / ROOMS_PER_GROUP,
                number -> new Group(peer, number, in.getInt(at + 9)));
        peer.setState(group);
        group.add(peer);
      } else {
        Group group = (Group) requireNonNull(peer.state());
        peer.send(Frames.MESSAGE, Unpooled.copyLong(group.originNanos));
      }
    }

    @Override
    public void disconnected(Peer peer) {
      if (peer.state() instanceof Group group) {
        group.remove(peer);
      }
    }

    private static final class Group {
      private final List<Peer> players = new ArrayList<>();
      private final ByteBuf packet;
      private final long originNanos;
      private long tick;

      Group(Peer first, int number, int packetBytes) {
        packet = Unpooled.buffer(packetBytes);
        long period = RoomGame.TICK_MILLIS;
        long phase =
            Math.floorMod((long) number * GROUP_MILLIS - EpochClock.nanos() / 1_000_000, period);
        var timer = (Delayed) first.every(period + phase, period, this::tick);
        // Scheduling is slow in a cold JVM, so only the timer knows when it is due.
        originNanos = timer.getDelay(NANOSECONDS) + EpochClock.nanos() - period * 1_000_000;
      }

      synchronized void add(Peer player) {
        players.add(player);
      }

      synchronized void remove(Peer player) {
        players.remove(player);
      }

      private synchronized void tick() {
        packet.clear().writeByte(Packets.STATE).writeByte(0);
        Varints.write(packet, ++tick).writeByte(1);
        Varints.write(packet, tick);
        for (int i = 0; i < players.size(); i++) {
          players.get(i).send(Frames.ROOM, packet, 0, packet.capacity());
        }
      }
    }
  }
}
