package io.sgs.engine.serial;

import java.io.EOFException;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads what {@link Output} wrote, from just after the form tag. */
final class Input {
  private final byte[] bytes;
  private int position = 1;

  Input(byte[] bytes) {
    this.bytes = bytes;
  }

  Input(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  int position() {
    return position;
  }

  byte peek() throws IOException {
    require(1);
    return bytes[position];
  }

  byte readByte() throws IOException {
    return bytes[take(1)];
  }

  short readShort() throws IOException {
    return (short) ((readByte() << 8) | (readByte() & 0xff));
  }

  int readInt() throws IOException {
    return (int) Output.INT.get(bytes, take(4));
  }

  long readLong() throws IOException {
    return (long) Output.LONG.get(bytes, take(8));
  }

  long readUnsigned() throws IOException {
    int first = readByte();
    return first >= 0 ? first : readRest(first & 0x7f);
  }

  long readSigned() throws IOException {
    long zigzag = readUnsigned();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** Reads a tag, an id or an index. */
  int readIndex() throws IOException {
    long value = readUnsigned();
    if (value < 0 || value > Integer.MAX_VALUE) {
      throw new StreamCorruptedException("index out of range: " + value);
    }
    return (int) value;
  }

  /** Reads a count of items, checked so that a damaged one cannot exhaust the heap. */
  int readCount(int minBytesEach) throws IOException {
    int count = readIndex();
    require((long) count * minBytesEach);
    return count;
  }

  String readString() throws IOException {
    long header = readUnsigned();
    long length = header >>> 1;
    require(length);
    if ((header & 1) == 0) {
      return new String(bytes, take(length), (int) length, StandardCharsets.ISO_8859_1);
    }
    return view(2 * length).asCharBuffer().toString();
  }

  byte[] readBytes() throws IOException {
    return readBytes(readIndex());
  }

  byte[] readBytes(long length) throws IOException {
    int start = take(length);
    return Arrays.copyOfRange(bytes, start, position);
  }

  ByteBuffer view(long length) throws IOException {
    return ByteBuffer.wrap(bytes, take(length), (int) length);
  }

  void expectEnd() throws IOException {
    if (position != bytes.length) {
      throw new StreamCorruptedException("bytes are left over after the object");
    }
  }

  private long readRest(long value) throws IOException {
    for (int shift = 7; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new StreamCorruptedException("overlong number");
  }

  private int take(long length) throws IOException {
    require(length);
    int at = position;
    position = at + (int) length;
    return at;
  }

  private void require(long length) throws IOException {
    if (length < 0 || length > bytes.length - position) {
      throw new EOFException("the stored bytes end too soon");
    }
  }
}
