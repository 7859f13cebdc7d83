package io.sgs.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** Says which frames may travel as datagrams, and builds their bodies. */
public final class DatagramFrames {
  /** The type of the only packet of a room that a client may send as a datagram. */
  public static final int ROOM_INPUT = 2;

  /** The type of the only packet of a room that a server may send as a datagram. */
  public static final int ROOM_STATE = 4;

  private DatagramFrames() {}

  /** Whether a frame may be lost, from a sender whose losable room packets have this type. */
  public static boolean mayBeLost(int opcode, ByteBuf body, int roomPacketType) {
    return opcode == Opcodes.UNRELIABLE_MESSAGE
        || opcode == Opcodes.UNRELIABLE_CHANNEL_MESSAGE
        || (opcode == Opcodes.ROOM
            && body.isReadable()
            && body.getByte(body.readerIndex()) == roomPacketType);
  }

  /** Returns the body of a channel's message, on the heap. It borrows {@code payload}. */
  public static ByteBuf channelBody(long channelId, ByteBuf payload) {
    int bytes = payload.readableBytes();
    ByteBuf frame = Unpooled.wrappedBuffer(new byte[Frames.MAX_OVERHEAD_BYTES + bytes]).clear();
    return Frames.writeChannelHeader(frame, Opcodes.UNRELIABLE_CHANNEL_MESSAGE, channelId, bytes)
        .writeBytes(payload, payload.readerIndex(), bytes)
        .skipBytes(Frames.HEADER_BYTES);
  }
}
