package io.sgs.perf.generator;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.wire.Sockets;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The client's end of a WebSocket. Netty's codec makes objects for each message, which would slow
 * the generator most against a server that sends many small ones.
 */
abstract class WebSocket extends StreamingConnection {
  /** The most that a message's header and mask add to it. */
  static final int OVERHEAD_BYTES = 14;

  static final int BINARY = 2;
  private static final int CONTINUATION = 0;
  private static final int CLOSE = 8;
  private static final int PING = 9;
  private static final int PONG = 10;
  private static final int FINAL_OR_MASKED = 0x80;
  private static final int SHORT_LENGTH = 126;
  private static final int LONG_LENGTH = 127;
  private static final String UPGRADE =
      """
      Connection: Upgrade\r
      Upgrade: websocket\r
      Sec-WebSocket-Version: 13\r
      Sec-WebSocket-Key: c2dzLWxvYWQtaGFybmVzcw==\r
      """;

  WebSocket() {
    super("101");
  }

  /** Adds what a binary message carries to {@code frames}. Borrows {@code in}. */
  abstract void message(ByteBuf in, int at, int length, ByteBuf frames);

  final void upgrade(Dialer dialer, String path) {
    send(dialer.get(path, UPGRADE));
  }

  /** Adds a masked message to {@code out}. Borrows {@code payload}. */
  static ByteBuf wrap(ByteBuf out, int opcode, ByteBuf payload, int at, int length) {
    out.writeByte(FINAL_OR_MASKED | opcode);
    if (length < SHORT_LENGTH) {
      out.writeByte(FINAL_OR_MASKED | length);
    } else if (length <= 0xFFFF) {
      out.writeByte(FINAL_OR_MASKED | SHORT_LENGTH).writeShort(length);
    } else {
      out.writeByte(FINAL_OR_MASKED | LONG_LENGTH).writeLong(length);
    }
    int mask = ThreadLocalRandom.current().nextInt();
    out.writeInt(mask);
    int done = 0;
    for (; done + 4 <= length; done += 4) {
      out.writeInt(payload.getInt(at + done) ^ mask);
    }
    for (; done < length; done++) {
      out.writeByte(payload.getByte(at + done) ^ (mask >>> (24 - 8 * (done & 3))));
    }
    return out;
  }

  final void sendMessage(int opcode, ByteBuf payload, int at, int length) {
    send(
        wrap(Sockets.ALLOCATOR.directBuffer(length + OVERHEAD_BYTES), opcode, payload, at, length));
  }

  @Override
  final boolean readUnit(ByteBuf in, ByteBuf frames) {
    int start = in.readerIndex();
    if (in.readableBytes() < 2) {
      return false;
    }
    int code = in.getByte(start + 1) & LONG_LENGTH;
    int at = start + (code == LONG_LENGTH ? 10 : code == SHORT_LENGTH ? 4 : 2);
    if (at > in.writerIndex()) {
      return false;
    }
    int length =
        code == LONG_LENGTH
            ? Math.toIntExact(in.getLong(start + 2))
            : code == SHORT_LENGTH ? in.getUnsignedShort(start + 2) : code;
    if (in.writerIndex() - at < length) {
      return false;
    }
    int opcode = in.getByte(start) & 0x0F;
    switch (opcode) {
      case BINARY, CONTINUATION -> message(in, at, length, frames);
      case PING -> sendMessage(PONG, in, at, length);
      case CLOSE ->
          fail(
              "the server closed the WebSocket"
                  + (length < 2 ? "" : " with code " + in.getUnsignedShort(at)));
      default -> fail("the server sent the WebSocket opcode " + opcode);
    }
    in.readerIndex(at + length);
    return true;
  }
}
