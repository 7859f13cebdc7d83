package io.sgs.engine.webtransport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.io.IOException;
import java.util.List;

/**
 * The start of a WebTransport stream: its type and its session's id, as QUIC's variable-length
 * integers. A connection has one session, whose request is stream 0. As a handler, this checks a
 * stream's prefix and then leaves the pipeline.
 */
final class StreamPrefix extends ByteToMessageDecoder {
  static final int SESSION_ID = 0;

  private static final int STREAM_TYPE = 0x41;
  private static final int TWO_BYTES = 0x4000;
  private static final long UNFINISHED = -1;

  static ByteBuf write(ByteBuf out) {
    return out.writeShort(TWO_BYTES | STREAM_TYPE).writeByte(SESSION_ID);
  }

  /** Reads a variable-length integer, or returns a negative number if it is cut short. */
  static long readNumber(ByteBuf in) {
    if (!in.isReadable()) {
      return UNFINISHED;
    }
    int bytes = 1 << (in.getUnsignedByte(in.readerIndex()) >> 6);
    if (!in.isReadable(bytes)) {
      return UNFINISHED;
    }
    long number = in.readByte() & 0x3f;
    for (int i = 1; i < bytes; i++) {
      number = (number << 8) | in.readUnsignedByte();
    }
    return number;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> unused)
      throws IOException {
    int start = in.readerIndex();
    long type = readNumber(in);
    long session = type < 0 ? UNFINISHED : readNumber(in);
    if (session < 0) {
      in.readerIndex(start);
    } else if (type == STREAM_TYPE && session == SESSION_ID) {
      ctx.pipeline().remove(this);
    } else {
      in.skipBytes(in.readableBytes());
      throw new IOException("The second stream does not belong to the WebTransport session.");
    }
  }
}
