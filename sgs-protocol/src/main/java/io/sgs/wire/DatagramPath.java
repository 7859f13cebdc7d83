package io.sgs.wire;

import io.netty.buffer.ByteBuf;

/**
 * What a connection's channel also implements if it has datagrams beside its stream. A datagram is
 * one frame without its length. It may be lost or overtaken, and never waits for the stream.
 */
public interface DatagramPath {
  /** Whether a frame with a body of this size fits a datagram. Any thread may ask. */
  boolean fits(int bodyBytes);

  /** Borrows {@code body}, which must fit, and sends it or drops it. Any thread may call this. */
  void sendDatagram(int opcode, ByteBuf body);

  /** Sets who is given each datagram that comes, on the channel's event loop. */
  void onDatagram(Frames.Handler receiver);
}
