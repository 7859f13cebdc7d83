package io.sgs.perf.generator;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.sgs.perf.wire.Frames;
import java.util.SplittableRandom;

/** How far a resumable client has come, and when it must tell the server so. Lane thread only. */
final class ResumeCursor {
  /** By then an acknowledgement goes out alone. The protocol allows a second. */
  private static final long PATIENCE_NANOS = 800_000_000;

  /** From then on it goes out with any other write. */
  private static final long PIGGYBACK_NANOS = 200_000_000;

  private static final int MAX_UNACKNOWLEDGED_BYTES = 256 << 10;
  private static final long FIRST_BACK_OFF_NANOS = 250_000_000;
  private static final long LONGEST_BACK_OFF_NANOS = 2_000_000_000;

  private byte[] key;
  private long position;
  private int since;
  private long handled;
  private boolean unacknowledged;
  private long unacknowledgedSinceNanos;
  private int unacknowledgedBytes;
  private long backOffNanos = FIRST_BACK_OFF_NANOS;
  private int suggestedPort;
  boolean timerRuns;

  /** When the link was opened, or last read from. */
  long heardNanos;

  /** Takes the body of the frame that accepted the login. */
  ResumeCursor(ByteBuf in, int at, int length) {
    key = ByteBufUtil.getBytes(in, at + Integer.BYTES, length - Integer.BYTES);
  }

  void resumed(ByteBuf in, int at, int length) {
    handled = in.getLong(at);
    key = ByteBufUtil.getBytes(in, at + Long.BYTES, length - Long.BYTES);
    backOffNanos = FIRST_BACK_OFF_NANOS;
  }

  void count(int bytes) {
    since++;
    unacknowledgedBytes += bytes;
  }

  void progressed(ByteBuf in, int at, long nowNanos) {
    long reached = in.getLong(at);
    if (reached != position && !unacknowledged) {
      unacknowledged = true;
      unacknowledgedSinceNanos = nowNanos;
    }
    position = reached;
    since = 0;
    handled = in.getLong(at + Long.BYTES);
  }

  /** Takes the body of a frame that lists other nodes, and keeps the first one's port. */
  void toldOfNodes(ByteBuf in, int at, int length) {
    suggestedPort = length == 0 ? 0 : in.getInt(at + 2 + in.getUnsignedShort(at));
  }

  /** 0 if there is none. */
  int takeSuggestedPort() {
    int port = suggestedPort;
    suggestedPort = 0;
    return port;
  }

  long handled() {
    return handled;
  }

  boolean isUnacknowledged() {
    return unacknowledged;
  }

  boolean isWorthAcknowledging(long nowNanos) {
    return unacknowledged && nowNanos - unacknowledgedSinceNanos >= PIGGYBACK_NANOS;
  }

  long nanosUntilOverdue(long nowNanos) {
    return unacknowledgedBytes >= MAX_UNACKNOWLEDGED_BYTES
        ? 0
        : unacknowledgedSinceNanos + PATIENCE_NANOS - nowNanos;
  }

  ByteBuf writeAcknowledgement(ByteBuf out) {
    unacknowledged = false;
    unacknowledgedBytes = 0;
    return Frames.begin(out, Frames.ACKNOWLEDGE, Long.BYTES).writeLong(position);
  }

  ByteBuf writeResume(ByteBuf out) {
    return Frames.begin(out, Frames.RESUME, 1 + 2 * Long.BYTES + Integer.BYTES + key.length)
        .writeByte(Frames.VERSION)
        .writeLong(position)
        .writeInt(since)
        .writeLong(handled)
        .writeBytes(key);
  }

  long nextBackOffNanos(SplittableRandom random) {
    long nanos = random.nextLong(backOffNanos / 2, backOffNanos);
    backOffNanos = Math.min(LONGEST_BACK_OFF_NANOS, 2 * backOffNanos);
    return nanos;
  }
}
