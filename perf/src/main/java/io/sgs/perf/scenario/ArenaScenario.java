package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Room;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.ArenaGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.script.TickedClient;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.wire.Frames;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** How many real-time matches a server runs on periodic tasks. */
@Traits(
    name = "arena",
    description = "add matches of 4 until their ticks are late",
    timed = "ticks, from when each was due",
    clients = 16_000,
    rate = 30,
    warmUpSeconds = 8,
    seconds = 2,
    presets = "--from=40",
    maxRate = 1000,
    fewestClients = ArenaGame.SEATS,
    p99Millis = 10,
    game = ArenaGame.class,
    client = ArenaScenario.ArenaClient.class,
    rules = ArenaScenario.ArenaRules.class,
    runsOnNodes = false)
final class ArenaScenario implements SearchScenario {
  @Override
  public void addHeadline(Findings findings, Crowd crowd, int clients) {
    findings.add("matches", (double) clients / groupSize(), Unit.COUNT);
  }

  /** Takes a seat in a match, steers at the tick rate, and checks its inputs against the state. */
  static final class ArenaClient extends TickedClient {
    private int inputsSent;
    private int inputsSeen;

    ArenaClient(Shard shard, int number) {
      super(shard, number);
    }

    private int seat() {
      return number() % ArenaGame.SEATS;
    }

    @Override
    protected void accepted() {
      send(Frames.MESSAGE, 10)
          .writeByte(ArenaGame.JOIN)
          .writeInt(number() / ArenaGame.SEATS)
          .writeByte(seat())
          .writeInt(periodMillis());
    }

    @Override
    protected void joined(long channelId, String channel) {}

    @Override
    protected void start() {
      shard.pace(this, periodMillis() * 1_000_000L, dueNanos -> steer());
    }

    private void steer() {
      send(Frames.MESSAGE, 7)
          .writeByte(ArenaGame.STEER)
          .writeInt(inputsSent++)
          .writeByte(shard.random().nextInt(-1, 2))
          .writeByte(shard.random().nextInt(-1, 2));
      shard.count(Count.OWED, 1);
    }

    @Override
    protected void channelMessage(long channelId, ByteBuf in, int at, int length) {
      if (length == Long.BYTES) {
        scheduled(in.getLong(at));
      } else if (length == ArenaGame.STATE_BYTES) {
        ticked(in.getInt(at));
        checkInputs(in.getInt(at + Integer.BYTES + seat() * ArenaGame.FIGHTER_BYTES));
      } else {
        fault(Stamp.DAMAGED);
      }
    }

    private void checkInputs(int applied) {
      if (applied < inputsSeen || applied > inputsSent) {
        fault("had an input lost, duplicated or applied out of order");
        return;
      }
      shard.count(Count.SETTLED, applied - inputsSeen);
      inputsSeen = applied;
    }
  }

  static final class ArenaRules implements Rules {
    private final Map<String, Match> matches = new ConcurrentHashMap<>();

    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      if (peer.state() instanceof Fighter fighter) {
        fighter.steer(in.getInt(at + 1), in.getByte(at + 5), in.getByte(at + 6));
      } else {
        matches
            .computeIfAbsent("match-" + in.getInt(at + 1), Match::new)
            .seat(peer, in.getByte(at + 5), in.getInt(at + 6));
      }
    }

    @Override
    public void disconnected(Peer peer) {
      if (peer.state() instanceof Fighter fighter) {
        fighter.match.end();
      }
    }

    private static final class Fighter {
      private final Match match;
      private int inputs;
      private int stepX;
      private int stepY;
      private int x;
      private int y;

      Fighter(Match match) {
        this.match = match;
      }

      synchronized void steer(int input, int newStepX, int newStepY) {
        inputs = input == inputs ? inputs + 1 : -1;
        stepX = newStepX;
        stepY = newStepY;
      }

      synchronized void move(ByteBuf state) {
        x += stepX;
        y += stepY;
        state.writeInt(inputs).writeInt(x).writeInt(y);
      }
    }

    private static final class Match {
      private final Room room;
      private final Map<Integer, Fighter> seats = new TreeMap<>();
      private @Nullable Future<?> ticks;
      private int tick;

      Match(String name) {
        room = new Room(name);
      }

      synchronized void seat(Peer peer, int seat, int periodMillis) {
        var fighter = new Fighter(this);
        peer.setState(fighter);
        seats.put(seat, fighter);
        room.join(peer);
        if (seats.size() == ArenaGame.SEATS) {
          room.send(out -> out.writeLong(PingScenario.PingRules.dueMicros(periodMillis)));
          ticks = peer.every(periodMillis, periodMillis, this::tick);
        }
      }

      private synchronized void tick() {
        room.send(
            state -> {
              state.writeInt(tick++);
              seats.values().forEach(fighter -> fighter.move(state));
            });
      }

      synchronized void end() {
        if (ticks != null) {
          ticks.cancel(false);
        }
      }
    }
  }
}
