package io.sgs.protocol.line;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/**
 * Writes any bytes as UTF-8 text that can neither end a line nor steer a terminal, and reads them
 * back.
 */
final class Escapes {
  private static final String HEX = "0123456789abcdef";

  /** A backslash that starts no escape. */
  static final class BadEscapeException extends Exception {
    private static final long serialVersionUID = 1;

    BadEscapeException() {
      super(null, null, false, false);
    }
  }

  private Escapes() {}

  /** Appends a field that runs to the end of the line. */
  static void writeText(ByteBuf out, byte[] bytes) {
    write(out, bytes, false);
  }

  /** Appends a field that a space would end. */
  static void writeWord(ByteBuf out, byte[] bytes) {
    write(out, bytes, true);
  }

  private static void write(ByteBuf out, byte[] bytes, boolean escapeSpaces) {
    int plainFrom = 0;
    int at = 0;
    while (at < bytes.length) {
      int length = escapeSpaces && bytes[at] == ' ' ? 0 : plainLength(bytes, at);
      if (length > 0) {
        at += length;
      } else {
        if (at > plainFrom) {
          out.writeBytes(bytes, plainFrom, at - plainFrom);
        }
        writeEscape(out, bytes[at++] & 0xff);
        plainFrom = at;
      }
    }
    out.writeBytes(bytes, plainFrom, at - plainFrom);
  }

  private static void writeEscape(ByteBuf out, int value) {
    int backslash = '\\' << 8;
    switch (value) {
      case '\\' -> out.writeShort(backslash | '\\');
      case '\n' -> out.writeShort(backslash | 'n');
      case '\r' -> out.writeShort(backslash | 'r');
      case '\t' -> out.writeShort(backslash | 't');
      default -> {
        int digits = (HEX.charAt(value >> 4) << 8) | HEX.charAt(value & 15);
        out.writeInt(((backslash | 'x') << 16) | digits);
      }
    }
  }

  /** The length of the well-formed, harmless character at {@code at}, or 0 if there is none. */
  private static int plainLength(byte[] bytes, int at) {
    int lead = bytes[at] & 0xff;
    if (lead < 0x80) {
      return lead >= ' ' && lead != 0x7f && lead != '\\' ? 1 : 0;
    }
    int length = lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf8 ? 4 : 0;
    if (length == 0 || at + length > bytes.length) {
      return 0;
    }
    int codePoint = lead & (0x7f >> length);
    for (int i = at + 1; i < at + length; i++) {
      if ((bytes[i] & 0xc0) != 0x80) {
        return 0;
      }
      codePoint = (codePoint << 6) | (bytes[i] & 0x3f);
    }
    int shortestLength = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    return length == shortestLength && isHarmless(codePoint) ? length : 0;
  }

  /** Not a control, a surrogate, a line separator or an override of the writing direction. */
  private static boolean isHarmless(int codePoint) {
    return codePoint >= 0xa0
        && codePoint <= Character.MAX_CODE_POINT
        && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE)
        && (codePoint < 0x2028 || codePoint > 0x202e)
        && (codePoint < 0x2066 || codePoint > 0x2069);
  }

  /** The bytes that {@code line} stands for between two indexes. */
  static byte[] read(ByteBuf line, int from, int to) throws BadEscapeException {
    byte[] bytes = new byte[to - from];
    line.getBytes(from, bytes);
    int length = 0;
    int at = 0;
    while (at < bytes.length) {
      int value = bytes[at++];
      if (value == '\\') {
        int kind = at < bytes.length ? bytes[at++] : 0;
        value =
            switch (kind) {
              case '\\' -> '\\';
              case 'n' -> '\n';
              case 'r' -> '\r';
              case 't' -> '\t';
              case 'x' -> (hexDigit(bytes, at++) << 4) | hexDigit(bytes, at++);
              default -> throw new BadEscapeException();
            };
      }
      bytes[length++] = (byte) value;
    }
    return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
  }

  private static int hexDigit(byte[] bytes, int at) throws BadEscapeException {
    int digit = at < bytes.length ? Character.digit(bytes[at] & 0xff, 16) : -1;
    if (digit < 0) {
      throw new BadEscapeException();
    }
    return digit;
  }
}
