package io.sgs.engine.store;

import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * Modified UTF-8 of any length. Unlike standard UTF-8 it keeps every string, unpaired surrogates
 * included.
 */
public final class Text {
  private Text() {}

  public static byte[] encode(String text) {
    int length = 0;
    for (int i = 0; i < text.length(); i++) {
      length += width(text.charAt(i));
    }
    if (length == text.length()) {
      return text.getBytes(StandardCharsets.ISO_8859_1);
    }
    byte[] bytes = new byte[length];
    for (int i = 0, at = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int width = width(c);
      if (width == 1) {
        bytes[at++] = (byte) c;
        continue;
      }
      if (width == 2) {
        bytes[at++] = (byte) (0xC0 | (c >> 6));
      } else {
        bytes[at++] = (byte) (0xE0 | (c >> 12));
        bytes[at++] = (byte) (0x80 | ((c >> 6) & 0x3F));
      }
      bytes[at++] = (byte) (0x80 | (c & 0x3F));
    }
    return bytes;
  }

  public static String decode(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    char[] chars = new char[length];
    int count = 0;
    for (int at = offset; at < offset + length; ) {
      int c = bytes[at++] & 0xFF;
      if (c >= 0xE0) {
        c = ((c & 0x0F) << 6) | (bytes[at++] & 0x3F);
        c = (c << 6) | (bytes[at++] & 0x3F);
      } else if (c >= 0x80) {
        c = ((c & 0x1F) << 6) | (bytes[at++] & 0x3F);
      }
      chars[count++] = (char) c;
    }
    return new String(chars, 0, count);
  }

  private static int width(char c) {
    if (c != 0 && c < 0x80) {
      return 1;
    }
    return c < 0x800 ? 2 : 3;
  }
}
