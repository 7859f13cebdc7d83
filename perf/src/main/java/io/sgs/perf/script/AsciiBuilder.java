package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Arrays;

/** Builds ASCII text in an array that it uses again, so that a message allocates nothing. */
public final class AsciiBuilder {
  private byte[] bytes = new byte[128];
  private ByteBuf view = Unpooled.wrappedBuffer(bytes);
  private int length;

  AsciiBuilder clear() {
    length = 0;
    return this;
  }

  int length() {
    return length;
  }

  public AsciiBuilder append(char letter) {
    int at = extend(1);
    bytes[at] = (byte) letter;
    return this;
  }

  @SuppressWarnings("deprecation") // Only this method copies a string's bytes without allocating.
  public AsciiBuilder append(String text) {
    int at = extend(text.length());
    text.getBytes(0, text.length(), bytes, at);
    return this;
  }

  /** Appends a number that is not negative. */
  public AsciiBuilder append(int number) {
    int digits = 1;
    for (long limit = 10; limit <= number; limit *= 10) {
      digits++;
    }
    int start = extend(digits);
    for (int at = length - 1, rest = number; at >= start; at--, rest /= 10) {
      bytes[at] = (byte) ('0' + rest % 10);
    }
    return this;
  }

  void writeTo(ByteBuf out) {
    out.writeBytes(bytes, 0, length);
  }

  boolean matches(ByteBuf in, int at, int count) {
    return count == length && ByteBufUtil.equals(in, at, view, 0, length);
  }

  /** Makes the text longer, and returns where the new part starts. */
  private int extend(int count) {
    length += count;
    if (length > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
      view = Unpooled.wrappedBuffer(bytes);
    }
    return length - count;
  }
}
