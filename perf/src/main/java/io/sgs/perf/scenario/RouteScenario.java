package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.RelayGame;
import io.sgs.perf.generator.BackEnd;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Sockets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The game of {@link RelayScenario} with one sender, and a check for leaks. */
@Traits(
    name = "route",
    description = "messages by player id at a fixed rate; memory must not grow",
    timed = "deliveries",
    clients = 10_000,
    rate = 1000,
    warmUpSeconds = 20,
    seconds = 20,
    usesBackEnd = true,
    game = RelayGame.class,
    client = RouteScenario.RouteClient.class,
    rules = RelayScenario.RelayRules.class)
final class RouteScenario implements Scenario {
  @Override
  public List<String> details(Load load) {
    return List.of(load.describeRate() + " in all");
  }

  @Override
  public void play(Trial trial, Load load) {
    var steady = new Steady(trial, load);
    Gauges warm = trial.live();
    steady.measure();
    Leaks.check(trial, load, warm);
  }

  /**
   * Client 0 publishes, to every client in turn in a scattered order: as a back end where the
   * transport has one, and otherwise through the game. The others only listen.
   */
  static final class RouteClient extends Client {
    /** A prime above any count of clients, so that stepping by it visits each once a round. */
    private static final long STEP = 1_000_000_007;

    private long published;
    private int heard;

    RouteClient(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected void start() {
      if (number() == 0) {
        BackEnd backEnd = shard.newBackEnd();
        shard.pace(this, shard.shape().periodNanos(), dueNanos -> publish(backEnd, dueNanos));
      }
    }

    private void publish(@Nullable BackEnd backEnd, long dueNanos) {
      int clients = shard.shape().clients();
      int stampBytes = shard.shape().messageBytes();
      int receiver = (int) (published % clients * STEP % clients);
      ByteBuf out =
          backEnd == null
              ? send(Frames.MESSAGE, 4 + stampBytes).writeInt(receiver)
              : Sockets.ALLOCATOR.directBuffer(stampBytes);
      Stamp.write(out, receiver, (int) (published++ / clients), dueNanos, stampBytes);
      shard.count(Count.OWED, 1);
      if (backEnd != null) {
        backEnd.deliver(this, "player-" + receiver, out);
      }
    }

    @Override
    protected void message(ByteBuf in, int at, int length) {
      if (length != shard.shape().messageBytes() || !Stamp.isIntact(in, at, number(), length)) {
        fault(Stamp.DAMAGED);
      } else if (inSequence("message", heard, Stamp.sequence(in, at))) {
        heard++;
        shard.completed(Stamp.dueNanos(in, at));
      }
    }
  }
}
