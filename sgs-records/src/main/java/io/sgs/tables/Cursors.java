package io.sgs.tables;

import io.sgs.records.Refusal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/**
 * Writes a place in an index as text for a client, and reads it back. The text is the URL-safe
 * Base64 of a four-byte tag of the query, and then the place. The tag only catches mistakes: a
 * forged place is harmless, because a query keeps to its own bounds.
 */
final class Cursors {
  /** A character below this takes one byte. Any other takes this byte and two more. */
  private static final int WIDE = 0xFF;

  private Cursors() {}

  static String write(int tag, String place) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + 3 * place.length()).putInt(tag);
    for (int i = 0; i < place.length(); i++) {
      char each = place.charAt(i);
      if (each < WIDE) {
        bytes.put((byte) each);
      } else {
        bytes.put((byte) WIDE).putChar(each);
      }
    }
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(Arrays.copyOf(bytes.array(), bytes.position()));
  }

  static String read(int tag, String cursor) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor));
      if (bytes.getInt() != tag) {
        throw badCursor();
      }
      var place = new StringBuilder();
      while (bytes.hasRemaining()) {
        int each = Byte.toUnsignedInt(bytes.get());
        place.append(each < WIDE ? (char) each : bytes.getChar());
      }
      return place.toString();
    } catch (IllegalArgumentException | BufferUnderflowException malformed) {
      throw badCursor();
    }
  }

  private static Refusal badCursor() {
    return new Refusal("bad_cursor", "That cursor is not from this list. Start at the first page.");
  }
}
