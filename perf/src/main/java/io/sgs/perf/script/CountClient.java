package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.CountGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;
import java.util.ArrayDeque;

/**
 * Counts at a steady pace, with a link or without, and resumes whenever it loses one. The server's
 * stored count must match its own in every reply, and its room's count must rise by one each time.
 */
final class CountClient extends Client {
  private static final int ONE_CUT_IN = 4;

  /** When each message that has no reply yet was due. */
  private final ArrayDeque<Long> unanswered = new ArrayDeque<>(2);

  private int answered;
  private long roomCount;

  CountClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  protected void accepted() {}

  @Override
  protected void joined(long channelId, String channel) {
    if (isReady()) {
      fault("was joined twice: a duplicate");
    }
    ready();
  }

  @Override
  protected void start() {
    lane.pace(this, lane.shape().periodNanos(), this::count);
  }

  @Override
  protected boolean outlivesLink() {
    return true;
  }

  /** The cut races a message and its reply. */
  @Override
  protected void disturb() {
    if (lane.random().nextInt(ONE_CUT_IN) == 0) {
      count(lane.nowNanos());
      cutLink();
    }
  }

  @Override
  protected void resumed(long handled) {
    if (handled < answered || handled > answered + unanswered.size()) {
      fault(
          "was told of %d handled messages, having sent %d and had %d answered"
              .formatted(handled, answered + unanswered.size(), answered));
      return;
    }
    int sequence = answered;
    for (long dueNanos : unanswered) {
      if (sequence >= handled) {
        transmit(sequence, dueNanos);
      }
      sequence++;
    }
  }

  private void count(long dueNanos) {
    int sequence = answered + unanswered.size();
    unanswered.add(dueNanos);
    lane.count(
        Count.OWED,
        1
            + (CountGame.isAnnounced(number(), sequence)
                ? CountGame.roomSize(number(), lane.shape().clients())
                : 0));
    if (isOnline()) {
      transmit(sequence, dueNanos);
    }
  }

  private void transmit(int sequence, long dueNanos) {
    int bytes = lane.shape().messageBytes();
    Stamp.write(send(Frames.MESSAGE, bytes), number(), sequence, dueNanos, bytes);
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    int bytes = lane.shape().messageBytes();
    int stampAt = at + Long.BYTES;
    if (length != Long.BYTES + bytes || !Stamp.isIntact(in, stampAt, number(), bytes)) {
      fault(EchoClient.DAMAGED);
    } else if (inSequence("reply", answered, Stamp.sequence(in, stampAt))
        && inSequence("stored count", answered, in.getLong(at))) {
      answered++;
      lane.completed(unanswered.remove());
    }
  }

  @Override
  protected void channelMessage(long channelId, ByteBuf in, int at, int length) {
    if (inSequence("room count", roomCount, in.getLong(at))) {
      roomCount++;
      lane.count(Count.SETTLED, 1);
    }
  }
}
