package io.sgs.simulation.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The forms under "Numbers and text" in docs/reference/rooms-protocol.md. */
final class RoomNumbers {
  private RoomNumbers() {}

  static long unsigned(ByteBuffer in) {
    int lowest = in.get();
    return lowest >= 0 ? lowest : (lowest & 0x7f) | unsigned(in) << 7;
  }

  static int small(ByteBuffer in) {
    return Math.toIntExact(unsigned(in));
  }

  static long signed(ByteBuffer in) {
    long held = unsigned(in);
    return held % 2 == 0 ? held / 2 : -(held + 1) / 2;
  }

  static String text(ByteBuffer in) {
    byte[] bytes = new byte[small(in)];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }

  static <T> List<T> list(ByteBuffer in, Supplier<T> item) {
    return Stream.generate(item).limit(unsigned(in)).toList();
  }

  static void writeUnsigned(ByteArrayDataOutput out, long number) {
    for (; number >= 0x80; number >>= 7) {
      out.write((int) (number & 0x7f) | 0x80);
    }
    out.write((int) number);
  }

  static void writeSigned(ByteArrayDataOutput out, long number) {
    writeUnsigned(out, number >= 0 ? 2 * number : -2 * number - 1);
  }
}
