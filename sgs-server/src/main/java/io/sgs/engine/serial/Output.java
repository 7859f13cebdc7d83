package io.sgs.engine.serial;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A reusable buffer that refuses to grow past a limit. One thread owns it. */
final class Output extends OutputStream {
  static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int INITIAL_BYTES = 1024;
  private static final int RETAINED_BYTES = 128 * 1024;

  /** Signals that the buffer has reached its limit. */
  static final class Full extends RuntimeException {
    private static final long serialVersionUID = 1;

    Full() {
      super(null, null, false, false);
    }
  }

  private byte[] bytes = new byte[0];
  private int size;
  private int limitBytes;

  /** The lesser of the capacity and the limit. */
  private int end;

  private boolean open;

  boolean isOpen() {
    return open;
  }

  void open(int limitBytes) {
    this.limitBytes = limitBytes;
    end = Math.min(bytes.length, limitBytes);
    size = 0;
    open = true;
  }

  void release() {
    open = false;
    if (bytes.length > RETAINED_BYTES) {
      bytes = new byte[0];
    }
  }

  int size() {
    return size;
  }

  boolean matches(byte[] other) {
    return Arrays.equals(bytes, 0, size, other, 0, other.length);
  }

  byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  @Override
  public void write(int value) {
    int at = claim(1);
    bytes[at] = (byte) value;
  }

  @Override
  public void write(byte[] source, int offset, int length) {
    int at = claim(length);
    System.arraycopy(source, offset, bytes, at, length);
  }

  void writeBytes(byte[] source) {
    writeUnsigned(source.length);
    write(source, 0, source.length);
  }

  void writeShort(int value) {
    write(value >> 8);
    write(value);
  }

  void writeInt(int value) {
    int at = claim(4);
    INT.set(bytes, at, value);
  }

  void writeLong(long value) {
    int at = claim(8);
    LONG.set(bytes, at, value);
  }

  /** Writes a number with seven bits in each byte, the lowest first. */
  void writeUnsigned(long value) {
    while ((value & ~0x7fL) != 0) {
      write((int) value | 0x80);
      value >>>= 7;
    }
    write((int) value);
  }

  /** Zigzag coding keeps small negative numbers short. */
  void writeSigned(long value) {
    writeUnsigned((value << 1) ^ (value >> 63));
  }

  /** Writes Latin-1 if that can hold the text, or else UTF-16, which keeps lone surrogates. */
  void writeString(String text) {
    int start = size;
    int length = text.length();
    writeUnsigned((long) length << 1);
    int at = claim(length);
    byte[] target = bytes;
    int seen = 0;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      seen |= c;
      target[at + i] = (byte) c;
    }
    if (seen > 0xff) {
      size = start;
      writeUnsigned(((long) length << 1) | 1);
      view(2L * length).asCharBuffer().put(text);
    }
  }

  /** Appends room for the caller to fill. */
  ByteBuffer view(long length) {
    int at = claim(length);
    return ByteBuffer.wrap(bytes, at, (int) length);
  }

  /**
   * Reserves room, and returns where it starts. This may replace {@link #bytes}, so call it before
   * reading that field.
   */
  private int claim(long length) {
    int at = size;
    if (length > end - at) {
      grow(at + length);
    }
    size = at + (int) length;
    return at;
  }

  private void grow(long needed) {
    if (needed > limitBytes) {
      // Refuse all later writes too, in case a game's hook swallows this one.
      limitBytes = 0;
      end = 0;
      throw new Full();
    }
    end = (int) Math.min(limitBytes, Math.max(needed, Math.max(INITIAL_BYTES, 2L * bytes.length)));
    bytes = Arrays.copyOf(bytes, end);
  }
}
