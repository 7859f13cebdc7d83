package io.sgs.wire.rooms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.wire.MalformedFrameException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Reads one packet. Every method throws {@link MalformedFrameException} for bytes that are wrong.
 */
public final class PacketReader {
  private static final int MAX_UNSIGNED_BITS = 53;

  public final int type;
  public final int generation;
  private final ByteBuffer in;

  public PacketReader(byte[] packet) {
    in = ByteBuffer.wrap(packet);
    type = readByte();
    generation = readByte();
  }

  public boolean hasMore() {
    return in.hasRemaining();
  }

  int readByte() {
    return require(1).get() & 0xff;
  }

  long readUnsigned() {
    long value = 0;
    for (int shift = 0; shift < MAX_UNSIGNED_BITS; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next < 0x80 && value >>> MAX_UNSIGNED_BITS == 0) {
        return value;
      } else if (next < 0x80) {
        break;
      }
    }
    throw new MalformedFrameException("A number in a room's packet is too large.");
  }

  /** Reads a count or an index. */
  int readBelow(int limit) {
    long value = readUnsigned();
    if (value >= limit) {
      throw new MalformedFrameException(
          "A room's packet has %d where a number below %d belongs.".formatted(value, limit));
    }
    return (int) value;
  }

  long readSigned() {
    long zigzag = readUnsigned();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  float readFloat() {
    return require(Float.BYTES).getFloat();
  }

  double readDouble() {
    return require(Double.BYTES).getDouble();
  }

  String readText() {
    int length = readBelow(Integer.MAX_VALUE);
    int start = require(length).position();
    in.position(start + length);
    return new String(in.array(), start, length, UTF_8);
  }

  /** Reads a count, and then that many items, each of which takes at least a byte. */
  <T> List<T> readList(Function<PacketReader, T> item) {
    var items = new ArrayList<T>();
    for (int left = readBelow(in.remaining()); left > 0; left--) {
      items.add(item.apply(this));
    }
    return List.copyOf(items);
  }

  private ByteBuffer require(int bytes) {
    if (in.remaining() < bytes) {
      throw new MalformedFrameException("A room's packet ends in the middle of a field.");
    }
    return in;
  }
}
