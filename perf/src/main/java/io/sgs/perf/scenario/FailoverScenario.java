package io.sgs.perf.scenario;

import static io.sgs.perf.game.FailoverGame.ROOM_SIZE;
import static io.sgs.perf.game.FailoverGame.TICK_MILLIS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.FailoverGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.loot.Looters;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.Payment;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.script.Transfers;
import io.sgs.perf.script.TurnTaker;
import io.sgs.perf.server.ClusterSpec;
import io.sgs.perf.server.Nodes;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import io.sgs.perf.wire.Frames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Clients play on while failures come in shuffled rounds. Each failure is timed by the slowest
 * reply around it.
 */
@Traits(
    name = "failover",
    description = "transfers, broadcasts, tasks and matches while nodes and their database fail",
    timed = "replies, outages included",
    rate = 1,
    warmUpSeconds = 3,
    seconds = 30,
    flags = "--players",
    presets = "--nodes=3",
    game = FailoverGame.class,
    client = FailoverScenario.FailoverClient.class,
    needsSgs = true)
final class FailoverScenario implements Scenario {
  /** What the scenario does to a cluster. A node that ends is replaced. */
  enum Failure {
    /** SIGKILL of a node. */
    KILL,
    /** A node stands still for a third of its lease. */
    PAUSE,
    /** A node stands still until its lease is taken, and then wakes. */
    FREEZE,
    /** A node sends its sessions away, and stops in good order. */
    DRAIN,
    /** A node stops in good order, with its sessions on it. */
    STOP,
    /** The database stops in good order, and starts again at once. */
    RESTART,
    /** The database crashes, and is away for longer than a lease. */
    CRASH,
    /** A node is killed while the database is down. */
    BOTH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.within("--nodes", server.nodes(), 2, ClusterSpec.MAX_NODES);
    UsageException.unless(
        !server.usersDatabase() && !server.app() && server.transport().equals(Endpoint.TCP),
        "failover breaks a database and game of its own, over tcp. It takes no --database, --app or --transport.");
    int players = requireNonNullElse(options.players, server.withRelease() ? 0 : 48);
    options.players = UsageException.within("--players", players, 0, 1000);
    UsageException.unless(
        players % Looters.PER_MATCH == 0,
        "--players must be a multiple of %d, so that nobody is left without a match."
            .formatted(Looters.PER_MATCH));
    UsageException.unless(
        players == 0 || !server.withRelease(),
        "Another release plays its own game of failover, so --against DIR takes no --players.");
    options.resumable = true;
    if (options.failures.isEmpty()) {
      options.failures = List.of(Failure.values());
    }
  }

  @Override
  public Map<String, String> settings(Load load) {
    return Map.of("sgs.cluster.lease", "3s");
  }

  @Override
  public void play(Trial trial, Load load) {
    try (var matches = new FailoverMatches(trial, players(load))) {
      Audit.around(trial, load, "balances", () -> new Course(trial, load, matches).play());
    }
  }

  private static int players(Load load) {
    return requireNonNull(load.options().players);
  }

  private static final class Course {
    private static final Duration CALM = Duration.ofMillis(500);

    private final Trial trial;
    private final Load load;
    private final Nodes nodes;
    private final Duration lease;
    private final Crowd crowd;
    private final FailoverMatches matches;
    private final Random random = new Random();
    private final Map<Failure, Double> slowestMillis = new EnumMap<>(Failure.class);
    private final List<Failure> history = new ArrayList<>();

    Course(Trial trial, Load load, FailoverMatches matches) {
      this.trial = trial;
      this.load = load;
      this.nodes = trial.rig().nodes();
      this.lease = nodes.lease();
      this.matches = matches;
      matches.start();
      this.crowd = new Steady(trial, load).crowd();
    }

    private Crowd play() {
      Window window;
      try {
        window = trial.watch(crowd, unused -> suffer());
      } catch (LoadFailure failure) {
        List<Failure> last = history.subList(Math.max(0, history.size() - 5), history.size());
        trial.findings().note("The last failures were " + last + ".");
        throw failure;
      }
      if (crowd.get(Count.DISAGREEMENT) != 0) {
        throw new LoadFailure("The members of a channel heard its messages in different orders.");
      }
      report(window);
      return crowd;
    }

    /** The first round is always whole. */
    private void suffer() {
      long endNanos = EpochClock.nanos() + load.duration().toNanos();
      List<Failure> round = new ArrayList<>(load.options().failures);
      while (history.size() < round.size() || EpochClock.nanos() < endNanos) {
        int place = history.size() % round.size();
        if (place == 0) {
          Collections.shuffle(round, random);
        }
        Failure failure = round.get(place);
        history.add(failure);
        Window around = trial.watch(crowd, unused -> inflictAndRecover(failure));
        slowestMillis.merge(failure, around.millis(Timing.LATENCY, 100), Math::max);
      }
      trial.phase("settle");
      trial.stop(crowd);
      matches.audit();
      trial.awaitSessions(load.clients() + 1L + players(load));
    }

    private void inflictAndRecover(Failure failure) {
      trial.phase(failure.toString());
      int size = nodes.all().size();
      // Some clients are between nodes when it strikes.
      crowd.obey(Order.of(Order.Kind.DISTURB));
      trial.pass(CALM.multipliedBy(random.nextInt(100)).dividedBy(100));
      inflict(failure, matches.chooseVictim(failure, random));
      trial.aimAtNodes();
      nodes.add(size - nodes.all().size());
      trial.aimAtNodes();
      awaitAgreement();
      matches.after(failure);
      long owed = crowd.get(Count.OWED);
      trial.await(
          () -> crowd.get(Count.SETTLED) >= owed && crowd.get(Count.ONLINE) == load.clients(),
          () -> Math.min(crowd.get(Count.SETTLED), owed),
          () ->
              "After the failure '%s', %d clients have a link, and %d messages are overdue."
                  .formatted(
                      failure,
                      crowd.get(Count.ONLINE),
                      Math.max(0, owed - crowd.get(Count.SETTLED))));
      trial.pass(CALM);
    }

    private void inflict(Failure failure, ServerProcess node) {
      ScratchDatabase database = nodes.database().scratch();
      switch (failure) {
        case KILL -> nodes.kill(node);
        case PAUSE -> {
          nodes.pause(node);
          trial.pass(lease.dividedBy(3));
          nodes.wake(node);
        }
        case FREEZE -> {
          nodes.pause(node);
          trial.pass(lease.dividedBy(2));
          awaitAgreement();
          nodes.wakeToExit(node);
        }
        case DRAIN -> {
          nodes.drain(node);
          trial.await(
              () -> nodes.sessionsOn(node) == 0,
              () -> nodes.sessionsOn(node),
              () -> "A draining node still has %d sessions.".formatted(nodes.sessionsOn(node)));
          nodes.stop(node);
        }
        case STOP -> nodes.stop(node);
        case RESTART -> {
          database.stop();
          database.startAgain();
        }
        case CRASH -> {
          database.crash();
          trial.pass(lease.plus(CALM));
          database.startAgain();
        }
        case BOTH -> {
          database.crash();
          nodes.kill(node);
          trial.aimAtNodes();
          trial.pass(CALM);
          database.startAgain();
        }
      }
    }

    private void awaitAgreement() {
      long leaseEndNanos = EpochClock.nanos() + lease.toNanos();
      trial.await(
          nodes::agreeOnMembers,
          () -> Math.min(EpochClock.nanos(), leaseEndNanos),
          () -> "The nodes do not agree on which of them are alive.");
    }

    private void report(Window window) {
      Findings findings = trial.findings();
      findings.add("failures", history.size(), Unit.COUNT);
      slowestMillis.forEach(
          (failure, millis) ->
              findings.add("slowest reply: " + failure, millis, Unit.MILLISECONDS));
      findings.addPercentiles(window, Timing.LATENCY);
      long transfers = crowd.get(Count.OPERATIONS);
      findings.add("transfers", (double) transfers, Unit.COUNT);
      findings.add(
          "broadcast deliveries",
          (double) (crowd.get(Count.SETTLED) - transfers - load.clients()),
          Unit.COUNT);
      findings.add("periodic runs", (double) crowd.get(Count.TICKS), Unit.COUNT);
      findings.add("resumes", (double) crowd.get(Count.RESUMES), Unit.COUNT);
      findings.add("moves by a drain", (double) crowd.get(Count.MOVES), Unit.COUNT);
      findings.note(
          "No message or periodic run was lost or repeated, and each channel had one order.");
      matches.report(findings);
    }
  }

  /**
   * Resumes on any node. A turn is two messages: a broadcast, then a transfer, whose reply so
   * vouches for both.
   *
   * <p>The nth run of its periodic task is due n periods after the first. A run that committed
   * twice makes the later ones seem early, and one that was lost keeps them a period late for good.
   */
  static final class FailoverClient extends TurnTaker {
    /**
     * Half of the clients leave a paused node while it has its lease, and half sit the pause out.
     */
    private static final long[] PATIENCE_NANOS = {
      TimeUnit.MILLISECONDS.toNanos(600), TimeUnit.SECONDS.toNanos(10)
    };

    private final int seat;

    /** The next broadcast of each member of the room. */
    private final int[] heard;

    private long channelId;
    private long orderHash;
    private int ticks;
    private boolean awaitsPunctualTick;

    FailoverClient(Shard shard, int number) {
      super(shard, number, 2);
      seat = number % ROOM_SIZE;
      heard = new int[Math.min(ROOM_SIZE, shard.shape().clients() - (number - seat))];
    }

    @Override
    protected void joined(long id, String channel) {
      channelId = id;
      super.joined(id, channel);
    }

    @Override
    protected void start() {
      super.start();
      watchLink(PATIENCE_NANOS[number() % PATIENCE_NANOS.length]);
    }

    @Override
    protected void finish() {
      awaitsPunctualTick = true;
      shard.count(Count.OWED, 1);
    }

    @Override
    protected int owedFor(int turn) {
      return 1 + heard.length;
    }

    @Override
    protected void transmit(int turn, long dueNanos, long handled) {
      int bytes = shard.shape().messageBytes();
      if (2L * turn >= handled) {
        Stamp.write(
            sendOnChannel(channelId, 1 + bytes).writeByte(seat), number(), turn, dueNanos, bytes);
      }
      if (2L * turn + 1 >= handled) {
        ByteBuf out = send(Frames.MESSAGE, Payment.BYTES + bytes);
        transfer(turn).write(out);
        Stamp.write(out, number(), turn, dueNanos, bytes);
      }
    }

    private Payment transfer(int turn) {
      return Transfers.among(shard.shape().accounts(), 0).get(number(), turn);
    }

    @Override
    protected void message(ByteBuf in, int at, int length) {
      int storedCount = in.getInt(at + 1);
      int restAt = at + 1 + Integer.BYTES;
      if (in.getByte(at) == FailoverGame.TICK) {
        ticked(storedCount, in.getLong(restAt));
        return;
      }
      int bytes = shard.shape().messageBytes();
      int stampAt = restAt + Integer.BYTES;
      if (at + length != stampAt + bytes || !Stamp.isIntact(in, stampAt, number(), bytes)) {
        fault(Stamp.DAMAGED);
      } else if (inSequence("reply", answered(), Stamp.sequence(in, stampAt))
          && inSequence("stored count", answered(), storedCount)) {
        transfer(answered()).book(in.getInt(restAt), shard, this::fault);
        turnAnswered();
      }
    }

    private void ticked(int run, long sinceFirstMillis) {
      if (!inSequence("tick", ticks, run)) {
        return;
      }
      ticks++;
      shard.count(Count.TICKS, 1);
      long lateMillis = sinceFirstMillis - (long) run * TICK_MILLIS;
      if (lateMillis < 0) {
        fault("got tick %d %d ms early: a duplicate run".formatted(run, -lateMillis));
      } else if (awaitsPunctualTick && lateMillis < TICK_MILLIS) {
        awaitsPunctualTick = false;
        shard.count(Count.SETTLED, 1);
      }
    }

    @Override
    protected void channelMessage(long id, ByteBuf in, int at, int length) {
      int bytes = shard.shape().messageBytes();
      int sender = length == 1 + bytes && id == channelId ? in.getByte(at) : -1;
      if (sender < 0
          || sender >= heard.length
          || !Stamp.isIntact(in, at + 1, number() - seat + sender, bytes)) {
        fault(Stamp.DAMAGED);
      } else if (inSequence("broadcast", heard[sender], Stamp.sequence(in, at + 1))) {
        heard[sender]++;
        shard.count(Count.SETTLED, 1);
        // The first member's hash is set against each other's, so equal ones cancel across drones.
        long before = orderHash;
        orderHash = Stamp.scatter(orderHash + sender);
        shard.count(Count.DISAGREEMENT, (orderHash - before) * (seat == 0 ? 1 - heard.length : 1));
      }
    }
  }
}
