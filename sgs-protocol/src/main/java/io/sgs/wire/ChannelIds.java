package io.sgs.wire;

import io.netty.buffer.ByteBuf;

/** Channel ids in the form of {@link java.math.BigInteger#toByteArray}, without allocating. */
public final class ChannelIds {
  private ChannelIds() {}

  public static int size(long id) {
    int significantBits = Long.SIZE - Long.numberOfLeadingZeros(id < 0 ? ~id : id);
    return significantBits / 8 + 1;
  }

  static void write(ByteBuf out, long id) {
    for (int shift = 8 * (size(id) - 1); shift >= 0; shift -= 8) {
      out.writeByte((int) (id >> shift));
    }
  }

  /** Reads an id that runs to the end of the frame. */
  public static long readRest(ByteBuf body) {
    return read(body, body.readableBytes());
  }

  /** Reads an id that follows its 16-bit length. */
  public static long readPrefixed(ByteBuf body) {
    Frames.require(body, 2);
    return read(body, body.readUnsignedShort());
  }

  private static long read(ByteBuf body, int bytes) {
    if (bytes < 1 || bytes > Long.BYTES) {
      throw new MalformedFrameException("A channel id has " + bytes + " bytes; it takes 1 to 8.");
    }
    Frames.require(body, bytes);
    long id = body.readByte();
    for (int i = 1; i < bytes; i++) {
      id = (id << 8) | body.readUnsignedByte();
    }
    return id;
  }
}
