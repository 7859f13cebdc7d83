package io.sgs.perf.scenario;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Room;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.FanoutGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.RequestClient;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.wire.Frames;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Channels of one size, in each of which a few members broadcast to all. */
@Traits(
    name = "fanout",
    description = "broadcasts on channels",
    timed = "deliveries",
    clients = 1000,
    warmUpSeconds = 12,
    seconds = 8,
    flags = "--reloads",
    presets = "--in-flight=16",
    game = FanoutGame.class,
    client = FanoutScenario.FanoutClient.class,
    rules = FanoutScenario.FanoutRules.class,
    colyseusGame = Colyseus.Game.FANOUT)
final class FanoutScenario implements Scenario {
  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    int size = options.channelSize;
    int channels = requireNonNullElse(options.channels, Math.max(1, options.clients(this) / size));
    if (options.clients == null) {
      options.clients =
          size * UsageException.within("--channels", channels, 1, SizeOptions.MAX_CLIENTS / size);
    }
    UsageException.unless(
        options.clients == (long) channels * size,
        "--clients must be --channels times --channel-size, which is " + size + ".");
  }

  @Override
  public List<String> details(Load load) {
    return List.of(
        "in channels of " + Unit.COUNT.format(load.shape().channelSize()), load.describePace());
  }

  /**
   * Joins a channel, whose first few members broadcast. Every member must get every sender's
   * messages once and in order. In a closed loop, a sender sends again when its own copy arrives.
   */
  static final class FanoutClient extends RequestClient {
    private final int seat;
    private final int[] heard;
    private long channelId = -1;
    private int sent;

    FanoutClient(Shard shard, int number) {
      super(shard, number);
      seat = number % shard.shape().channelSize();
      heard = new int[shard.shape().senders()];
    }

    @Override
    protected void accepted() {
      send(Frames.MESSAGE, 4).writeInt(number() / shard.shape().channelSize());
    }

    @Override
    protected void joined(long id, String channel) {
      if (channelId >= 0) {
        super.joined(id, channel);
      }
      channelId = id;
      ready();
    }

    @Override
    protected void start() {
      if (seat < heard.length) {
        super.start();
      }
    }

    @Override
    protected void request(long dueNanos) {
      int stampBytes = shard.shape().messageBytes();
      ByteBuf out = sendOnChannel(channelId, 4 + stampBytes).writeInt(seat);
      Stamp.write(out, number(), sent++, dueNanos, stampBytes);
      shard.count(Count.OWED, shard.shape().channelSize());
    }

    @Override
    protected void channelMessage(long id, ByteBuf in, int at, int length) {
      int stampBytes = shard.shape().messageBytes();
      int sender = length == 4 + stampBytes && id == channelId ? in.getInt(at) : -1;
      if (sender < 0
          || sender >= heard.length
          || !Stamp.isIntact(in, at + 4, number() - seat + sender, stampBytes)) {
        fault(Stamp.DAMAGED);
      } else if (inSequence("broadcast", heard[sender], Stamp.sequence(in, at + 4))) {
        heard[sender]++;
        shard.completed(Stamp.dueNanos(in, at + 4));
        if (sender == seat) {
          answered();
        }
      }
    }
  }

  static final class FanoutRules implements Rules {
    private final Map<String, Room> rooms = new ConcurrentHashMap<>();

    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      Room room = rooms.computeIfAbsent("room-" + in.getInt(at), Room::new);
      peer.setState(room);
      room.join(peer);
    }

    @Override
    public void channelMessage(Peer peer, ByteBuf in, int at, int length) {
      if (peer.state() instanceof Room room) {
        room.forward(in, at, length);
      }
    }

    @Override
    public void disconnected(Peer peer) {
      if (peer.state() instanceof Room room) {
        room.leave(peer);
      }
    }
  }
}
