package io.sgs.wire.rooms;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/** A reusable buffer for one packet at a time. */
public final class PacketWriter {
  private byte[] bytes = new byte[128];
  private int size;

  /** Discards what it holds, and begins a packet. */
  public PacketWriter begin(int type, int generation) {
    size = 0;
    return writeByte(type).writeByte(generation);
  }

  public int size() {
    return size;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  public PacketWriter writeByte(int value) {
    ensureRoom(1);
    bytes[size++] = (byte) value;
    return this;
  }

  public PacketWriter writeBytes(byte[] more) {
    ensureRoom(more.length);
    System.arraycopy(more, 0, bytes, size, more.length);
    size += more.length;
    return this;
  }

  public PacketWriter writeUnsigned(long value) {
    ensureRoom(10);
    for (; (value & ~0x7fL) != 0; value >>>= 7) {
      bytes[size++] = (byte) (value | 0x80);
    }
    bytes[size++] = (byte) value;
    return this;
  }

  public PacketWriter writeSigned(long value) {
    return writeUnsigned((value << 1) ^ (value >> 63));
  }

  PacketWriter writeFloat(float value) {
    return writeBytes(ByteBuffer.allocate(Float.BYTES).putFloat(value).array());
  }

  PacketWriter writeDouble(double value) {
    return writeBytes(ByteBuffer.allocate(Double.BYTES).putDouble(value).array());
  }

  PacketWriter writeText(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return writeUnsigned(encoded.length).writeBytes(encoded);
  }

  /** Writes as many whole characters as fit {@code maxBytes}. */
  PacketWriter writeText(String text, int maxBytes) {
    ByteBuffer fitted = ByteBuffer.allocate(maxBytes);
    UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .encode(CharBuffer.wrap(text), fitted, true);
    return writeUnsigned(fitted.position())
        .writeBytes(Arrays.copyOf(fitted.array(), fitted.position()));
  }

  private void ensureRoom(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (size + more));
    }
  }
}
