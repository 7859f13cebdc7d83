package io.sgs.wire;

import io.netty.buffer.ByteBuf;

/** Writes the frames by which a session outlives its link. Each appends one whole frame. */
public final class ResumeFrames {
  /** What a request to resume holds between its version and its key. */
  public static final int CURSOR_BYTES = Long.BYTES + Integer.BYTES + Long.BYTES;

  private ResumeFrames() {}

  public static void writeAccepted(ByteBuf out, int graceMillis, byte[] key) {
    Frames.writeHeader(out, Opcodes.RESUMABLE_ACCEPTED, Integer.BYTES + key.length)
        .writeInt(graceMillis)
        .writeBytes(key);
  }

  public static void writeRequest(
      ByteBuf out, long position, int receivedSince, long handled, byte[] key) {
    Frames.writeHeader(out, Opcodes.RECONNECT, 1 + CURSOR_BYTES + key.length)
        .writeByte(Frames.VERSION);
    out.writeLong(position).writeInt(receivedSince).writeLong(handled).writeBytes(key);
  }

  public static void writeResumed(ByteBuf out, long handled, byte[] key) {
    Frames.writeHeader(out, Opcodes.RECONNECTED, Long.BYTES + key.length)
        .writeLong(handled)
        .writeBytes(key);
  }

  public static void writeProgress(ByteBuf out, long position, long handled) {
    Frames.writeHeader(out, Opcodes.PROGRESS, 2 * Long.BYTES)
        .writeLong(position)
        .writeLong(handled);
  }

  public static void writeAcknowledge(ByteBuf out, long position) {
    Frames.writeHeader(out, Opcodes.ACKNOWLEDGE, Long.BYTES).writeLong(position);
  }
}
