package io.sgs.engine.config;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Decodes a text file whose encoding nobody stated. */
public final class TextDecoder {
  /** Latin-1, plus the printable characters that Windows puts in its gaps. */
  private static final Charset WESTERN = Charset.forName("windows-1252");

  private TextDecoder() {}

  public static String decode(byte[] bytes) {
    // Byte order marks also turn up in the middle of files that were joined together.
    return decodeWithMarks(bytes).replace("\ufeff", "");
  }

  private static String decodeWithMarks(byte[] bytes) {
    if (startsWith(bytes, 0xff, 0xfe, 0, 0) || startsWith(bytes, 0, 0, 0xfe, 0xff)) {
      return new String(bytes, Charset.forName("UTF-32"));
    }
    if (startsWith(bytes, 0xff, 0xfe) || startsWith(bytes, 0xfe, 0xff)) {
      return new String(bytes, StandardCharsets.UTF_16);
    }
    // Without a mark, UTF-16 shows in the zero half of the first character, which is ASCII.
    if (bytes.length >= 2 && (bytes[0] == 0 || bytes[1] == 0)) {
      return new String(
          bytes, bytes[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
    }
    // Each line is decoded by itself, because a UTF-8 file that was edited as Latin-1 holds both
    // encodings.
    var text = new StringBuilder();
    for (int start = 0, end = 1; end <= bytes.length; end++) {
      if (end == bytes.length || bytes[end - 1] == '\n' || bytes[end - 1] == '\r') {
        text.append(decodeLine(bytes, start, end - start));
        start = end;
      }
    }
    return text.toString();
  }

  private static CharSequence decodeLine(byte[] bytes, int start, int length) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, length));
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, start, length, WESTERN);
    }
  }

  private static boolean startsWith(byte[] bytes, int... mark) {
    for (int i = 0; i < mark.length; i++) {
      if (i == bytes.length || bytes[i] != (byte) mark[i]) {
        return false;
      }
    }
    return true;
  }
}
