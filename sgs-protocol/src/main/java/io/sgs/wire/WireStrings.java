package io.sgs.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import java.io.IOException;

/** Strings as {@link java.io.DataOutput#writeUTF} writes them: a length, then modified UTF-8. */
public final class WireStrings {
  private WireStrings() {}

  /** The bytes that {@link #write} takes, the length included. */
  public static int size(String text) {
    int bytes = 2;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      bytes += c != 0 && c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
    }
    return bytes;
  }

  /** The caller has checked that the string fits a frame. */
  static void write(ByteBuf out, String text) {
    try {
      new ByteBufOutputStream(out).writeUTF(text);
    } catch (IOException tooLong) {
      throw new IllegalArgumentException(tooLong);
    }
  }

  /**
   * Reads all that {@link java.io.DataInput#readUTF} does, and plain UTF-8 too. The JDK has no one
   * decoder for both: plain UTF-8 has four bytes where the modified form has two surrogates.
   */
  public static String read(ByteBuf body) {
    Frames.require(body, 2);
    int bytes = body.readUnsignedShort();
    Frames.require(body, bytes);
    ByteBuf in = body.readSlice(bytes);
    var text = new StringBuilder(bytes);
    while (in.isReadable()) {
      text.appendCodePoint(readCodePoint(in));
    }
    return text.toString();
  }

  private static int readCodePoint(ByteBuf in) {
    int lead = in.readUnsignedByte();
    if (lead < 0x80) {
      return lead;
    }
    int following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    if (lead < 0xc0 || lead >= 0xf8 || in.readableBytes() < following) {
      throw notUtf8();
    }
    int codePoint = lead & (0x3f >> following);
    for (int i = 0; i < following; i++) {
      int next = in.readUnsignedByte();
      if ((next & 0xc0) != 0x80) {
        throw notUtf8();
      }
      codePoint = (codePoint << 6) | (next & 0x3f);
    }
    if (following == 3 && !Character.isSupplementaryCodePoint(codePoint)) {
      throw notUtf8();
    }
    return codePoint;
  }

  private static MalformedFrameException notUtf8() {
    return new MalformedFrameException("A string is neither UTF-8 nor modified UTF-8.");
  }
}
