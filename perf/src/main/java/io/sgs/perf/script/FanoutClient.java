package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.wire.Frames;

/**
 * Joins a channel, whose first few members broadcast. Every member must get every sender's messages
 * once and in order. In a closed loop, a sender sends again when its own copy arrives.
 */
final class FanoutClient extends Client {
  private final int seat;
  private final int[] heard;
  private long channelId = -1;
  private int sent;

  FanoutClient(Lane lane, int number) {
    super(lane, number);
    seat = number % lane.shape().channelSize();
    heard = new int[lane.shape().senders()];
  }

  @Override
  protected void accepted() {
    send(Frames.MESSAGE, 4).writeInt(number() / lane.shape().channelSize());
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
    Shape shape = lane.shape();
    if (seat >= heard.length) {
      return;
    }
    if (shape.rate() > 0) {
      lane.pace(this, shape.periodNanos(), this::broadcast);
    } else {
      for (int i = 0; i < shape.inFlight(); i++) {
        broadcast(lane.nowNanos());
      }
    }
  }

  private void broadcast(long dueNanos) {
    int stampBytes = lane.shape().messageBytes();
    ByteBuf out = sendOnChannel(channelId, 4 + stampBytes).writeInt(seat);
    Stamp.write(out, number(), sent++, dueNanos, stampBytes);
    lane.count(Count.OWED, lane.shape().channelSize());
  }

  @Override
  protected void channelMessage(long id, ByteBuf in, int at, int length) {
    int stampBytes = lane.shape().messageBytes();
    int sender = length == 4 + stampBytes && id == channelId ? in.getInt(at) : -1;
    if (sender < 0
        || sender >= heard.length
        || !Stamp.isIntact(in, at + 4, number() - seat + sender, stampBytes)) {
      fault(EchoClient.DAMAGED);
    } else if (inSequence("broadcast", heard[sender], Stamp.sequence(in, at + 4))) {
      heard[sender]++;
      lane.completed(Stamp.dueNanos(in, at + 4));
      if (sender == seat && lane.isRunning() && lane.shape().rate() == 0) {
        broadcast(lane.nowNanos());
      }
    }
  }
}
