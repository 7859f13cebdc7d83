package io.sgs.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufInputStream;
import io.netty.buffer.ByteBufOutputStream;
import java.io.DataInputStream;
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

  public static String read(ByteBuf body) {
    Frames.require(body, 2);
    int bytes = 2 + body.getUnsignedShort(body.readerIndex());
    Frames.require(body, bytes);
    try {
      return DataInputStream.readUTF(new ByteBufInputStream(body, bytes));
    } catch (IOException e) {
      throw new MalformedFrameException("A string is not modified UTF-8.");
    }
  }
}
