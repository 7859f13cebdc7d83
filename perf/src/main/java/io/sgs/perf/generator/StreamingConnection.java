package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.sgs.perf.wire.Sockets;
import org.jspecify.annotations.Nullable;

/**
 * A connection whose one HTTP response goes on as a stream of units, such as events. They are read
 * in place, and the frames of one read reach the client together, so that it answers in one write.
 */
abstract class StreamingConnection extends Connection {
  private static final ByteBuf BLANK_LINE = Unpooled.wrappedBuffer("\r\n\r\n".getBytes(US_ASCII));

  private final String expectedStatus;
  private @Nullable ByteBuf partial;
  private boolean streaming;

  StreamingConnection(String expectedStatus) {
    this.expectedStatus = expectedStatus;
  }

  /** The response's head has come. */
  void streamBegan() {}

  /**
   * Moves {@code in} past one unit, and adds what that carries to {@code frames}.
   *
   * @return false if the unit is not whole yet
   */
  abstract boolean readUnit(ByteBuf in, ByteBuf frames);

  /** Borrows {@code frames}. */
  abstract void deliver(ByteBuf frames);

  abstract void streamEnded(String reason);

  @Override
  final void read(Object message) {
    var bytes = (ByteBuf) message;
    ByteBuf in = partial == null ? bytes : partial.writeBytes(bytes);
    if (streaming || readHead(in)) {
      readUnits(in);
    }
    if (!in.isReadable()) {
      dropPartial();
    } else if (partial == null) {
      partial = Sockets.ALLOCATOR.directBuffer(in.readableBytes()).writeBytes(in);
    } else {
      partial.discardReadBytes();
    }
  }

  private boolean readHead(ByteBuf in) {
    int end = ByteBufUtil.indexOf(BLANK_LINE, in);
    if (end < 0) {
      return false;
    }
    String head = in.readCharSequence(end + 4 - in.readerIndex(), US_ASCII).toString();
    streaming = head.startsWith(expectedStatus, "HTTP/1.1 ".length());
    if (streaming) {
      streamBegan();
    } else {
      fail(
          "the server answered "
              + head.substring(0, head.indexOf('\r'))
              + ": "
              + in.toString(UTF_8).strip());
    }
    return streaming;
  }

  private void readUnits(ByteBuf in) {
    ByteBuf frames = Sockets.ALLOCATOR.directBuffer(in.readableBytes());
    try {
      boolean whole = true;
      while (whole && in.isReadable()) {
        whole = readUnit(in, frames);
      }
      if (frames.isReadable()) {
        deliver(frames);
      }
    } finally {
      frames.release();
    }
  }

  private void dropPartial() {
    if (partial != null) {
      partial.release();
      partial = null;
    }
  }

  @Override
  final void ended(String reason) {
    dropPartial();
    streamEnded(reason);
  }
}
