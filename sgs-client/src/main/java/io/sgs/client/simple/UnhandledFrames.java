package io.sgs.client.simple;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.wire.MalformedFrameException;

/**
 * The reliable frames that the server has not yet handled, end to end. Its queue's lock guards it.
 */
final class UnhandledFrames {
  /** A buffer that has grown past this is let go once it is empty. */
  private static final int KEPT_BYTES = 256;

  private ByteBuf frames = Unpooled.buffer(0);
  private long handled;

  /** The caller appends whole frames, and may copy but not consume them. */
  ByteBuf frames() {
    return frames;
  }

  long handled() {
    return handled;
  }

  /** Forgets the session's first {@code count} frames. */
  void handledThrough(long count) {
    for (; handled < count && frames.isReadable(); handled++) {
      frames.skipBytes(frames.readUnsignedShort());
    }
    if (handled != count) {
      throw new MalformedFrameException(
          "It claims to have handled %d messages, where %d is possible.".formatted(count, handled));
    }
    if (!frames.isReadable() && frames.capacity() > KEPT_BYTES) {
      frames = Unpooled.buffer(0);
    } else {
      frames.discardSomeReadBytes();
    }
  }
}
