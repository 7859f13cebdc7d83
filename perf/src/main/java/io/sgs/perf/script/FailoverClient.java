package io.sgs.perf.script;

import static io.sgs.perf.game.FailoverGame.ROOM_SIZE;
import static io.sgs.perf.game.FailoverGame.TICK_MILLIS;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.FailoverGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;

/**
 * Takes turns at a steady pace, with a link or without, and resumes on any node when it loses one.
 * A turn is two messages: a broadcast, then a transfer, whose reply so vouches for both.
 *
 * <p>The nth run of its periodic task is due n periods after the first. A run that committed twice
 * makes the later ones seem early, and one that was lost keeps them a period late for good.
 */
final class FailoverClient extends Client {
  private static final int ONE_CUT_IN = 4;

  /** Half of the clients leave a paused node while it has its lease, and half sit the pause out. */
  private static final long[] PATIENCE_NANOS = {
    TimeUnit.MILLISECONDS.toNanos(600), TimeUnit.SECONDS.toNanos(10)
  };

  private final int seat;

  /** The next broadcast of each member of the room. */
  private final int[] heard;

  /** When each turn that has no reply yet was due. */
  private final ArrayDeque<Long> unanswered = new ArrayDeque<>();

  private long channelId;
  private long orderHash;
  private int answered;
  private int ticks;
  private boolean awaitsPunctualTick;

  FailoverClient(Lane lane, int number) {
    super(lane, number);
    seat = number % ROOM_SIZE;
    heard = new int[Math.min(ROOM_SIZE, lane.shape().clients() - (number - seat))];
  }

  @Override
  protected void accepted() {}

  @Override
  protected void joined(long id, String channel) {
    if (isReady()) {
      fault("was joined twice: a duplicate");
    }
    channelId = id;
    ready();
  }

  @Override
  protected void start() {
    lane.pace(this, lane.shape().periodNanos(), this::takeTurn);
    watchLink(PATIENCE_NANOS[number() % PATIENCE_NANOS.length]);
  }

  @Override
  protected void finish() {
    awaitsPunctualTick = true;
    lane.count(Count.OWED, 1);
  }

  @Override
  protected boolean outlivesLink() {
    return true;
  }

  @Override
  protected void disturb() {
    if (lane.random().nextInt(ONE_CUT_IN) == 0) {
      takeTurn(lane.nowNanos());
      cutLink();
    }
  }

  @Override
  protected void resumed(long handled) {
    long sent = 2L * (answered + unanswered.size());
    if (handled < 2L * answered || handled > sent) {
      fault(
          "was told of %d handled messages, having sent %d and had %d acknowledged"
              .formatted(handled, sent, 2 * answered));
      return;
    }
    int turn = answered;
    for (long dueNanos : unanswered) {
      transmit(turn++, dueNanos, handled);
    }
  }

  private void takeTurn(long dueNanos) {
    unanswered.add(dueNanos);
    lane.count(Count.OWED, 1 + heard.length);
    if (isOnline()) {
      transmit(answered + unanswered.size() - 1, dueNanos, 0);
    }
  }

  private void transmit(int turn, long dueNanos, long handled) {
    int bytes = lane.shape().messageBytes();
    if (2L * turn >= handled) {
      Stamp.write(
          sendOnChannel(channelId, 1 + bytes).writeByte(seat), number(), turn, dueNanos, bytes);
    }
    if (2L * turn + 1 >= handled) {
      ByteBuf out = send(Frames.MESSAGE, Transfer.BYTES + bytes);
      transfer(turn).write(out);
      Stamp.write(out, number(), turn, dueNanos, bytes);
    }
  }

  private Transfer transfer(int turn) {
    return Transfer.of(number(), turn, lane.shape().accounts());
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    int storedCount = in.getInt(at + 1);
    int restAt = at + 1 + Integer.BYTES;
    if (in.getByte(at) == FailoverGame.TICK) {
      ticked(storedCount, in.getLong(restAt));
      return;
    }
    int bytes = lane.shape().messageBytes();
    int stampAt = restAt + Integer.BYTES;
    if (at + length != stampAt + bytes || !Stamp.isIntact(in, stampAt, number(), bytes)) {
      fault(EchoClient.DAMAGED);
    } else if (inSequence("reply", answered, Stamp.sequence(in, stampAt))
        && inSequence("stored count", answered, storedCount)) {
      transfer(answered++).book(in.getInt(restAt), lane, this::fault);
      lane.completed(unanswered.remove());
    }
  }

  private void ticked(int run, long sinceFirstMillis) {
    if (!inSequence("tick", ticks, run)) {
      return;
    }
    ticks++;
    lane.count(Count.TICKS, 1);
    long lateMillis = sinceFirstMillis - (long) run * TICK_MILLIS;
    if (lateMillis < 0) {
      fault("got tick %d %d ms early: a duplicate run".formatted(run, -lateMillis));
    } else if (awaitsPunctualTick && lateMillis < TICK_MILLIS) {
      awaitsPunctualTick = false;
      lane.count(Count.SETTLED, 1);
    }
  }

  @Override
  protected void channelMessage(long id, ByteBuf in, int at, int length) {
    int bytes = lane.shape().messageBytes();
    int sender = length == 1 + bytes && id == channelId ? in.getByte(at) : -1;
    if (sender < 0
        || sender >= heard.length
        || !Stamp.isIntact(in, at + 1, number() - seat + sender, bytes)) {
      fault(EchoClient.DAMAGED);
    } else if (inSequence("broadcast", heard[sender], Stamp.sequence(in, at + 1))) {
      heard[sender]++;
      lane.count(Count.SETTLED, 1);
      // The first member's hash is set against each other's, so equal ones cancel across drones.
      long before = orderHash;
      orderHash = Stamp.scatter(orderHash + sender);
      lane.count(Count.DISAGREEMENT, (orderHash - before) * (seat == 0 ? 1 - heard.length : 1));
    }
  }
}
