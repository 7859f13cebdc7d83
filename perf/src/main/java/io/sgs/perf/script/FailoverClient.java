package io.sgs.perf.script;

import static io.sgs.perf.game.FailoverGame.ROOM_SIZE;
import static io.sgs.perf.game.FailoverGame.TICK_MILLIS;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.FailoverGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;
import java.util.concurrent.TimeUnit;

/**
 * Resumes on any node. A turn is two messages: a broadcast, then a transfer, whose reply so vouches
 * for both.
 *
 * <p>The nth run of its periodic task is due n periods after the first. A run that committed twice
 * makes the later ones seem early, and one that was lost keeps them a period late for good.
 */
final class FailoverClient extends TurnTaker {
  /** Half of the clients leave a paused node while it has its lease, and half sit the pause out. */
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

  FailoverClient(Lane lane, int number) {
    super(lane, number, 2);
    seat = number % ROOM_SIZE;
    heard = new int[Math.min(ROOM_SIZE, lane.shape().clients() - (number - seat))];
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
    lane.count(Count.OWED, 1);
  }

  @Override
  int owedFor(int turn) {
    return 1 + heard.length;
  }

  @Override
  void transmit(int turn, long dueNanos, long handled) {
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
    return new Transfers(lane.shape().accounts(), 0).get(number(), turn);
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
    } else if (inSequence("reply", answered(), Stamp.sequence(in, stampAt))
        && inSequence("stored count", answered(), storedCount)) {
      transfer(answered()).book(in.getInt(restAt), lane, this::fault);
      turnAnswered();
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
