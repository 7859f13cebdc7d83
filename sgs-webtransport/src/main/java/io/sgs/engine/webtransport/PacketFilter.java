package io.sgs.engine.webtransport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramPacket;
import io.sgs.engine.runtime.QueuedLogger;
import org.slf4j.Logger;

/**
 * Drops packets that are too short, before QUIC sees them. Netty would answer a first packet of any
 * size, which lets a forged sender draw more bytes than it sent. And its dispatcher does not
 * release a packet that ends inside its connection id.
 */
@ChannelHandler.Sharable
final class PacketFilter extends ChannelInboundHandlerAdapter {
  private static final Logger log = QueuedLogger.of(PacketFilter.class);

  /** A byte of flags, and one of this server's connection ids. */
  private static final int MIN_BYTES = 21;

  private static final int MIN_INITIAL_BYTES = 1200;
  private static final int LONG_HEADER = 0x80;
  private static final int PACKET_TYPE = 0x30;
  private static final int VERSION = 1;

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    var packet = (DatagramPacket) message;
    if (isLongEnough(packet.content())) {
      ctx.fireChannelRead(packet);
    } else {
      packet.release();
    }
  }

  private static boolean isLongEnough(ByteBuf packet) {
    if (packet.readableBytes() < MIN_BYTES) {
      return false;
    }
    int flags = packet.getByte(packet.readerIndex());
    boolean mayBeFirst =
        (flags & LONG_HEADER) != 0
            && ((flags & PACKET_TYPE) == 0 || packet.getInt(packet.readerIndex() + 1) != VERSION);
    return !mayBeFirst || packet.readableBytes() >= MIN_INITIAL_BYTES;
  }

  /** All connections share the socket, so it stays open whatever one packet has caused. */
  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    log.debug("A packet on the WebTransport port failed.", cause);
  }
}
