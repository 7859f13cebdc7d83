package io.sgs.wire;

import io.netty.buffer.ByteBuf;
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
    out.writeShort(size(text) - 2);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != 0 && c < 0x80) {
        out.writeByte(c);
      } else if (c < 0x800) {
        out.writeByte(0xc0 | (c >> 6)).writeByte(0x80 | (c & 0x3f));
      } else {
        out.writeByte(0xe0 | (c >> 12));
        out.writeByte(0x80 | ((c >> 6) & 0x3f)).writeByte(0x80 | (c & 0x3f));
      }
    }
  }

  public static String read(ByteBuf body) {
    Frames.require(body, 2);
    int bytes = 2 + body.getUnsignedShort(body.readerIndex());
    Frames.require(body, bytes);
    try {
      return java.io.DataInputStream.readUTF(new io.netty.buffer.ByteBufInputStream(body, bytes));
    } catch (IOException e) {
      throw new MalformedFrameException("A string is not modified UTF-8.");
    }
  }
}
