package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;

/** Client 0 publishes, to every client in turn in a scattered order. The others only listen. */
final class RouteClient extends Client {
  /** A prime above any count of clients, so that stepping by it visits each once a round. */
  private static final long STEP = 1_000_000_007;

  private long published;
  private int heard;

  RouteClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  protected void start() {
    if (number() == 0) {
      lane.pace(this, lane.shape().periodNanos(), this::publish);
    }
  }

  private void publish(long dueNanos) {
    int clients = lane.shape().clients();
    int stampBytes = lane.shape().messageBytes();
    int receiver = (int) (published % clients * STEP % clients);
    ByteBuf out = send(Frames.MESSAGE, 4 + stampBytes).writeInt(receiver);
    Stamp.write(out, receiver, (int) (published++ / clients), dueNanos, stampBytes);
    lane.count(Count.OWED, 1);
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    if (length != lane.shape().messageBytes() || !Stamp.isIntact(in, at, number(), length)) {
      fault(EchoClient.DAMAGED);
    } else if (inSequence("message", heard, Stamp.sequence(in, at))) {
      heard++;
      lane.completed(Stamp.dueNanos(in, at));
    }
  }
}
