package io.sgs.engine.store;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Builds a write batch in the form that RocksDB logs it, so that a whole batch crosses into native
 * code at once. The form is an 8-byte sequence that RocksDB fills in, a little-endian 32-bit count,
 * and then for each write a tag and its key and value, each after its length as a varint.
 */
final class RocksBatch {
  private static final int COUNT_AT = 8;
  private static final int HEADER_BYTES = COUNT_AT + Integer.BYTES;
  private static final byte DELETE = 0;
  private static final byte PUT = 1;

  private RocksBatch() {}

  static byte[] encode(List<Version> writes) {
    int size = HEADER_BYTES;
    for (Version write : writes) {
      byte[] value = write.bytes();
      int entry = 1 + sized(write.key().encodedBytes()) + (value == null ? 0 : sized(value.length));
      size = Math.addExact(size, entry);
    }
    ByteBuffer out = ByteBuffer.allocate(size);
    out.position(COUNT_AT).putInt(Integer.reverseBytes(writes.size()));
    for (Version write : writes) {
      byte[] value = write.bytes();
      out.put(value == null ? DELETE : PUT);
      putLength(out, write.key().encodedBytes());
      write.key().encode(out);
      if (value != null) {
        putLength(out, value.length);
        out.put(value);
      }
    }
    return out.array();
  }

  /** Reads back what {@link #encode} made of writes to one space. */
  static List<Version> decode(Space space, byte[] encoded) {
    var writes = new ArrayList<Version>();
    for (ByteBuffer in = ByteBuffer.wrap(encoded).position(HEADER_BYTES); in.hasRemaining(); ) {
      boolean present = in.get() == PUT;
      writes.add(new Version(Key.decode(space, getSized(in)), present ? getSized(in) : null));
    }
    return writes;
  }

  private static byte[] getSized(ByteBuffer in) {
    int length = 0;
    byte next = -1;
    for (int shift = 0; next < 0; shift += 7) {
      next = in.get();
      length |= (next & 0x7f) << shift;
    }
    byte[] bytes = new byte[Objects.checkIndex(length, in.remaining() + 1)];
    in.get(bytes);
    return bytes;
  }

  private static int sized(int length) {
    return length + (31 - Integer.numberOfLeadingZeros(length | 1)) / 7 + 1;
  }

  private static void putLength(ByteBuffer out, int length) {
    int rest = length;
    for (; rest >= 0x80; rest >>>= 7) {
      out.put((byte) (rest | 0x80));
    }
    out.put((byte) rest);
  }
}
