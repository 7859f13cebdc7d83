package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;

/**
 * The start of a timed message: its number, when it was due, and a check over both and over whom it
 * concerns. It travels with the message, so a client keeps nothing per message in flight.
 */
public final class Stamp {
  public static final int BYTES = 16;

  /** The fault of a client whose message does not pass its check. */
  public static final String DAMAGED = "got a damaged message, or one meant for another client";

  private Stamp() {}

  /** Writes a stamp, padded to {@code length} with bytes that depend on it. */
  public static ByteBuf write(ByteBuf out, int subject, int sequence, long dueNanos, int length) {
    int check = check(subject, sequence, dueNanos);
    out.writeInt(sequence).writeLong(dueNanos).writeInt(check);
    int at = BYTES;
    for (; at + 4 <= length; at += 4) {
      out.writeInt(check + at);
    }
    for (; at < length; at++) {
      out.writeByte(check);
    }
    return out;
  }

  public static int sequence(ByteBuf in, int at) {
    return in.getInt(at);
  }

  public static long dueNanos(ByteBuf in, int at) {
    return in.getLong(at + 4);
  }

  /** Whether these {@code length} bytes are what {@link #write} wrote for {@code subject}. */
  public static boolean isIntact(ByteBuf in, int start, int subject, int length) {
    int check = check(subject, sequence(in, start), dueNanos(in, start));
    boolean intact = in.getInt(start + 12) == check;
    int at = BYTES;
    for (; at + 4 <= length; at += 4) {
      intact &= in.getInt(start + at) == check + at;
    }
    for (; at < length; at++) {
      intact &= in.getByte(start + at) == (byte) check;
    }
    return intact;
  }

  /** Scatters the bits of a number, so that both ends of a message can derive the same choice. */
  public static long scatter(long value) {
    long mixed = (value + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
    return (mixed ^ mixed >>> 29) >>> 1;
  }

  private static int check(int subject, int sequence, long dueNanos) {
    return (int) scatter(((long) subject << 32 ^ sequence) + 31 * dueNanos);
  }
}
