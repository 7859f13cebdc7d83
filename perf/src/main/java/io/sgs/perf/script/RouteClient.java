package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.BackEnd;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Sockets;
import org.jspecify.annotations.Nullable;

/**
 * Client 0 publishes, to every client in turn in a scattered order: as a back end where the
 * transport has one, and otherwise through the game. The others only listen.
 */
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
      BackEnd backEnd = lane.newBackEnd();
      lane.pace(this, lane.shape().periodNanos(), dueNanos -> publish(backEnd, dueNanos));
    }
  }

  private void publish(@Nullable BackEnd backEnd, long dueNanos) {
    int clients = lane.shape().clients();
    int stampBytes = lane.shape().messageBytes();
    int receiver = (int) (published % clients * STEP % clients);
    ByteBuf out =
        backEnd == null
            ? send(Frames.MESSAGE, 4 + stampBytes).writeInt(receiver)
            : Sockets.ALLOCATOR.directBuffer(stampBytes);
    Stamp.write(out, receiver, (int) (published++ / clients), dueNanos, stampBytes);
    lane.count(Count.OWED, 1);
    if (backEnd != null) {
      backEnd.deliver(this, "player-" + receiver, out);
    }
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
