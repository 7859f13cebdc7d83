package io.sgs.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/**
 * Sizes the buffer for input that cannot be handed in yet. It follows what has arrived, never what
 * a frame's header promises, and copies each byte a bounded number of times on average.
 */
final class HeldInput {
  private static final int SLACK_BYTES = 64;

  private HeldInput() {}

  /** Takes both buffers, unless it throws, and returns one that holds the bytes of both. */
  static ByteBuf append(ByteBufAllocator pool, ByteBuf held, ByteBuf more) {
    ByteBuf all = held;
    if (held.writableBytes() < more.readableBytes()) {
      int size = held.readableBytes();
      all = move(pool, held, size + Math.max(more.readableBytes(), size / 2));
    }
    all.writeBytes(more);
    more.release();
    return all;
  }

  /**
   * Takes {@code held}, unless it throws, and returns its bytes in a buffer of about their size.
   */
  static ByteBuf trim(ByteBufAllocator pool, ByteBuf held) {
    int size = held.readableBytes();
    return held.capacity() > 2L * size + SLACK_BYTES ? move(pool, held, size) : held;
  }

  /** Takes {@code from}, unless it throws, and returns its bytes in a buffer of our own. */
  static ByteBuf move(ByteBufAllocator pool, ByteBuf from, int capacity) {
    ByteBuf to = pool.directBuffer(capacity).writeBytes(from);
    from.release();
    return to;
  }
}
