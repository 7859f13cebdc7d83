package io.sgs.perf.wire;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.netty.buffer.ByteBuf;

/** The unsigned numbers in the packets of rooms, which have seven bits in each byte. */
public final class Varints {
  private Varints() {}

  @CanIgnoreReturnValue
  public static long read(ByteBuf in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  @CanIgnoreReturnValue
  public static ByteBuf write(ByteBuf out, long value) {
    for (; value >= 0x80; value >>>= 7) {
      out.writeByte((int) value | 0x80);
    }
    return out.writeByte((int) value);
  }
}
