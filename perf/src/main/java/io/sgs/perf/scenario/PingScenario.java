package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.app.AppListener;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.PingGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.script.TickedClient;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.wire.Frames;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** What a periodic task for each player costs, in time and in live heap. */
final class PingScenario implements Scenario {

  @Override
  public About about() {
    return new About(
        "ping",
        "a periodic task per client pings it",
        "pings, from when each was due",
        new Defaults(10_000, 0.05, 5, 20));
  }

  @Override
  public Set<String> flags() {
    return Set.of("--reloads");
  }

  @Override
  public double maxRate() {
    return 1000;
  }

  @Override
  public Class<? extends AppListener> game(Load load) {
    return PingGame.class;
  }

  @Override
  public Class<? extends Rules> rules() {
    return PingRules.class;
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return PingClient.class;
  }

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
    PingClient(Lane lane, int number) {
      super(lane, number);
    }

    @Override
    protected void accepted() {
      send(Frames.MESSAGE, 8)
          .writeInt(lane.random().nextInt(periodMillis()))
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
