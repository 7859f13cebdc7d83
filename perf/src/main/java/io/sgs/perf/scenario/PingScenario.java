package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.PingGame;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.script.TickedClient;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.wire.Frames;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** What a periodic task for each player costs, in time and in live heap. */
@Traits(
    name = "ping",
    description = "a periodic task per client pings it",
    timed = "pings, from when each was due",
    clients = 10_000,
    rate = 0.05,
    warmUpSeconds = 5,
    seconds = 20,
    flags = "--reloads",
    maxRate = 1000,
    game = PingGame.class,
    client = PingScenario.PingClient.class,
    rules = PingScenario.PingRules.class)
final class PingScenario implements Scenario {
  @Override
  public void play(Trial trial, Load load) {
    new Steady(trial, load).measure();
    Gauges live = trial.live();
    if (live != null) {
      trial.findings().add("live heap", (double) live.heap(), Unit.BYTES);
    }
  }

  /** Asks to be pinged, from a random phase, and then only listens. */
  static final class PingClient extends TickedClient {
    PingClient(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected void accepted() {
      send(Frames.MESSAGE, 8)
          .writeInt(shard.random().nextInt(periodMillis()))
          .writeInt(periodMillis());
    }

    @Override
    protected void message(ByteBuf in, int at, int length) {
      switch (length) {
        case Long.BYTES -> scheduled(in.getLong(at));
        case Integer.BYTES -> ticked(in.getInt(at));
        default -> fault(Stamp.DAMAGED);
      }
    }
  }

  static final class PingRules implements Rules {
    static long dueMicros(int delayMillis) {
      return EpochClock.nanos() / 1000 + delayMillis * 1000L;
    }

    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      int delayMillis = in.getInt(at);
      var sent = new AtomicInteger();
      peer.send(Frames.MESSAGE, Unpooled.copyLong(dueMicros(delayMillis)));
      peer.setState(
          peer.every(
              delayMillis,
              in.getInt(at + 4),
              () -> peer.send(Frames.MESSAGE, Unpooled.copyInt(sent.getAndIncrement()))));
    }

    @Override
    public void disconnected(Peer peer) {
      if (peer.state() instanceof Future<?> pings) {
        pings.cancel(false);
      }
    }
  }
}
