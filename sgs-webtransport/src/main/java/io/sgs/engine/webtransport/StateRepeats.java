package io.sgs.engine.webtransport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionPathStats;
import java.util.concurrent.TimeUnit;

/**
 * Sends each packet of a room's state twice while a connection is losing packets. A lost one would
 * otherwise leave its player a whole tick behind, and a client ignores a packet that it already
 * has.
 *
 * <p>Copies must not crowd out new state, so they are sent only while the congestion window has
 * room for twice the state. A connection without loss pays one look at its statistics each second.
 * The event loop owns all fields.
 */
final class StateRepeats {
  private static final long SAMPLE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Repeats go on for this many samples after the last loss. */
  private static final int LOSSY_SAMPLES = 10;

  /** Losses come in bursts, so the copy waits for half of the shortest tick. */
  private static final long DELAY_MILLIS = 8;

  /** What UDP's payload holds beside a datagram, at most. */
  private static final int PACKET_OVERHEAD_BYTES = 50;

  private final QuicChannel connection;
  private long sampledNanos;
  private long bytesSinceSample;
  private long lostPackets;
  private int lossySamplesLeft;
  private boolean repeating;

  StateRepeats(QuicChannel connection) {
    this.connection = connection;
    this.sampledNanos = connection.eventLoop().ticker().nanoTime();
  }

  /** Borrows a datagram of state that is about to be sent. */
  @SuppressWarnings("FutureReturnValueIgnored") // A copy that fails is only a lost datagram.
  void consider(ByteBuf datagram) {
    EventLoop loop = connection.eventLoop();
    assert loop.inEventLoop();
    bytesSinceSample += PACKET_OVERHEAD_BYTES + datagram.readableBytes();
    long nowNanos = loop.ticker().nanoTime();
    if (nowNanos - sampledNanos >= SAMPLE_NANOS) {
      // On the event loop, the statistics are there at once.
      QuicConnectionPathStats path = connection.collectPathStats(0).getNow();
      if (path != null) {
        sample(path, nowNanos - sampledNanos);
      }
      sampledNanos = nowNanos;
      bytesSinceSample = 0;
    }
    if (repeating) {
      byte[] copy = ByteBufUtil.getBytes(datagram);
      Runnable repeat = () -> connection.writeAndFlush(Unpooled.wrappedBuffer(copy));
      loop.schedule(repeat, DELAY_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private void sample(QuicConnectionPathStats path, long elapsedNanos) {
    lossySamplesLeft =
        path.lost() > lostPackets ? LOSSY_SAMPLES : Math.max(0, lossySamplesLeft - 1);
    lostPackets = path.lost();
    double bytesInFlight = (double) bytesSinceSample * path.rtt() / elapsedNanos;
    repeating = lossySamplesLeft > 0 && 2 * bytesInFlight <= path.cwnd();
  }
}
