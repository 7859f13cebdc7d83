package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.CountGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;

/**
 * Counts, with one message to a turn. The server's stored count must match its own in every reply,
 * and its room's count must rise by one each time.
 */
final class CountClient extends TurnTaker {
  private long roomCount;

  CountClient(Lane lane, int number) {
    super(lane, number, 1);
  }

  @Override
  int owedFor(int turn) {
    return 1
        + (CountGame.isAnnounced(number(), turn)
            ? CountGame.roomSize(number(), lane.shape().clients())
            : 0);
  }

  @Override
  void transmit(int turn, long dueNanos, long handled) {
    int bytes = lane.shape().messageBytes();
    if (turn >= handled) {
      Stamp.write(send(Frames.MESSAGE, bytes), number(), turn, dueNanos, bytes);
    }
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    int bytes = lane.shape().messageBytes();
    int stampAt = at + Long.BYTES;
    if (length != Long.BYTES + bytes || !Stamp.isIntact(in, stampAt, number(), bytes)) {
      fault(EchoClient.DAMAGED);
    } else if (inSequence("reply", answered(), Stamp.sequence(in, stampAt))
        && inSequence("stored count", answered(), in.getLong(at))) {
      turnAnswered();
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
