package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;

/** Asks to be pinged, from a random phase, and then only listens. */
final class PingClient extends TickedClient {
  PingClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  protected void accepted() {
    send(Frames.MESSAGE, 8)
        .writeInt(lane.random().nextInt(periodMillis()))
        .writeInt(periodMillis());
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    switch (length) {
      case Long.BYTES -> scheduled(in.getLong(at));
      case Integer.BYTES -> ticked(in.getInt(at));
      default -> fault(EchoClient.DAMAGED);
    }
  }
}
