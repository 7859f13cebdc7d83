package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.wire.Frames;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

final class PingRules implements Rules {
  static long dueMicros(int delayMillis) {
    return EpochClock.nanos() / 1000 + delayMillis * 1000L;
  }

  @Override
  public void message(Peer peer, ByteBuf in, int at, int length) {
    int delayMillis = in.getInt(at);
    var sent = new AtomicInteger();
    peer.send(Frames.MESSAGE, Unpooled.copyLong(dueMicros(delayMillis)));
    peer.setState(
        peer.every(
            delayMillis,
            in.getInt(at + 4),
            () -> peer.send(Frames.MESSAGE, Unpooled.copyInt(sent.getAndIncrement()))));
  }

  @Override
  public void disconnected(Peer peer) {
    if (peer.state() instanceof Future<?> pings) {
      pings.cancel(false);
    }
  }
}
