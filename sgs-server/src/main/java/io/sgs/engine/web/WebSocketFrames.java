package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;

/**
 * Frames what a server sends. Netty's encoder does the same, but as a handler that would cost every
 * idle connection 88 bytes.
 */
final class WebSocketFrames {
  static final int BINARY = 0x2;
  static final int PING = 0x9;
  static final int PONG = 0xa;

  private static final int CLOSE = 0x8;
  private static final int FINAL = 0x80;
  private static final int MAX_HEADER_BYTES = 10;
  private static final int MAX_CONTROL_BYTES = 125;
  private static final int LENGTH_IN_16_BITS = 126;
  private static final int LENGTH_IN_64_BITS = 127;

  private WebSocketFrames() {}

  /** Takes {@code payload}. */
  static ByteBuf frame(ByteBufAllocator allocator, int opcode, ByteBuf payload) {
    try {
      int length = payload.readableBytes();
      ByteBuf out = allocator.directBuffer(MAX_HEADER_BYTES + length).writeByte(FINAL | opcode);
      if (length < LENGTH_IN_16_BITS) {
        out.writeByte(length);
      } else if (length <= 0xffff) {
        out.writeByte(LENGTH_IN_16_BITS).writeShort(length);
      } else {
        out.writeByte(LENGTH_IN_64_BITS).writeLong(length);
      }
      return out.writeBytes(payload, payload.readerIndex(), length);
    } finally {
      payload.release();
    }
  }

  static ByteBuf close(ByteBufAllocator allocator, WebSocketCloseStatus status) {
    ByteBuf payload = Unpooled.buffer().writeShort(status.code());
    payload.writeCharSequence(status.reasonText(), US_ASCII);
    payload.writerIndex(Math.min(payload.writerIndex(), MAX_CONTROL_BYTES));
    return frame(allocator, CLOSE, payload);
  }
}
