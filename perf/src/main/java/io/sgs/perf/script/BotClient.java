package io.sgs.perf.script;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.sgs.bot.Bot;
import io.sgs.bot.Player;
import io.sgs.client.RoomTransport;
import io.sgs.perf.generator.Alarm;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.wire.Frames;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Runs a user's {@link Bot}, matching what arrives against its requests. */
public final class BotClient extends Client implements Player {
  private static final int MAX_UNANSWERED = 100_000;
  private static final Duration SHORTEST_PERIOD = Duration.ofNanos(1000);

  private record Request(
      long dueNanos, Predicate<ByteBuffer> isAnswer, Consumer<ByteBuffer> then) {}

  private final Bot bot;
  private final String name;
  private final Deque<Request> requests = new ArrayDeque<>(2);
  private final BiMap<Long, String> channels = HashBiMap.create(1);

  private RoomTransport.@Nullable Listener roomListener;

  /** When the timer now running was due, or 0 outside one. */
  private long timerDueNanos;

  BotClient(Shard shard, int number, Bot bot) {
    super(shard, number);
    this.bot = bot;
    this.name = bot.name(number);
  }

  @Override
  protected String name() {
    return name;
  }

  @Override
  protected String password() {
    return bot.password(number());
  }

  @Override
  protected void accepted() {
    ready();
    bot.loggedIn(this);
  }

  @Override
  protected void joined(long channelId, String channel) {
    channels.forcePut(channelId, channel);
    bot.joinedChannel(this, channel);
  }

  @Override
  protected void left(long channelId) {
    bot.leftChannel(
        this, requireNonNull(channels.remove(channelId), "left a channel never joined"));
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    ByteBuffer message = in.nioBuffer(at, length);
    if (!answersRequest(message)) {
      bot.received(this, view(message));
    }
  }

  @Override
  protected void channelMessage(long channelId, ByteBuf in, int at, int length) {
    String channel = requireNonNull(channels.get(channelId), "message on a channel never joined");
    ByteBuffer message = in.nioBuffer(at, length);
    if (!answersRequest(message)) {
      bot.receivedOnChannel(this, channel, view(message));
    }
  }

  @Override
  protected void roomPacket(ByteBuf in, int at, int length) {
    shard.count(Count.ROOM_BYTES, Frames.HEADER_BYTES + length);
    // Once the load has ended, no timer updates the listener, and packets would pile up in it.
    if (!shard.isStopped()) {
      requireNonNull(roomListener).received(ByteBufUtil.getBytes(in, at, length));
    }
  }

  private static ByteBuffer view(ByteBuffer message) {
    return message.slice().asReadOnlyBuffer();
  }

  private boolean answersRequest(ByteBuffer message) {
    Request oldest = requests.peek();
    if (oldest != null && oldest.isAnswer().test(view(message))) {
      requests.remove();
      shard.completed(oldest.dueNanos());
      oldest.then().accept(view(message));
      return true;
    }
    if (requests.stream().skip(1).anyMatch(later -> later.isAnswer().test(view(message)))) {
      fault("got an answer before an earlier request's: lost or out of order");
      return true;
    }
    return false;
  }

  @Override
  public RandomGenerator random() {
    return shard.random();
  }

  @Override
  public void send(ByteBuffer message) {
    if (maySend()) {
      send(Frames.MESSAGE, message.remaining()).writeBytes(message.duplicate());
    }
  }

  @Override
  public void sendOn(String channel, ByteBuffer message) {
    Long channelId = channels.inverse().get(channel);
    if (channelId == null) {
      throw new IllegalStateException(name + " is not in the channel " + channel + ".");
    }
    if (maySend()) {
      sendOnChannel(channelId, message.remaining()).writeBytes(message.duplicate());
    }
  }

  @Override
  public void request(
      ByteBuffer message, Predicate<ByteBuffer> isAnswer, Consumer<ByteBuffer> then) {
    if (!maySend()) {
      return;
    }
    if (requests.size() >= MAX_UNANSWERED) {
      fault("has " + MAX_UNANSWERED + " requests unanswered");
      return;
    }
    send(message);
    requests.add(
        new Request(timerDueNanos == 0 ? shard.nowNanos() : timerDueNanos, isAnswer, then));
    shard.count(Count.OWED, 1);
  }

  @Override
  public void every(Duration period, Runnable action) {
    checkThread();
    if (period.compareTo(SHORTEST_PERIOD) < 0) {
      throw new IllegalArgumentException("A period must be at least a microsecond, not " + period);
    }
    shard.pace(this, period.toNanos(), dueNanos -> runTimer(action, dueNanos));
  }

  @Override
  public void after(Duration delay, Runnable action) {
    checkThread();
    var alarm =
        new Alarm() {
          @Override
          protected long ring(long dueNanos) {
            shard.runDue(BotClient.this, due -> runTimer(action, due), dueNanos);
            return NEVER;
          }
        };
    shard.schedule(alarm, delay.toNanos());
  }

  @Override
  public RoomTransport roomTransport() {
    return new RoomTransport() {
      @Override
      public void listen(Listener listener) {
        roomListener = listener;
        listener.linked();
      }

      @Override
      public void send(byte[] packet) {
        if (maySend()) {
          BotClient.this.send(Frames.ROOM, packet.length).writeBytes(packet);
        }
      }
    };
  }

  @Override
  public void fail(String reason) {
    checkThread();
    fault(reason);
  }

  private void runTimer(Runnable action, long dueNanos) {
    timerDueNanos = dueNanos;
    try {
      action.run();
    } finally {
      timerDueNanos = 0;
    }
  }

  /** Once the load has ended, sends are dropped, so that a chain of requests ends too. */
  private boolean maySend() {
    checkThread();
    return !shard.isStopped();
  }

  private void checkThread() {
    if (!shard.isCurrentThread()) {
      throw new IllegalStateException("Use a Player only from its bot's callbacks and timers.");
    }
  }
}
