package io.sgs.wire;

import io.netty.buffer.ByteBuf;

/** Writes the frames by which a session outlives its link. Each appends one whole frame. */
public final class ResumeFrames {
  /** What a request to resume holds between its version and its key. */
  public static final int CURSOR_BYTES = Long.BYTES + Integer.BYTES + Long.BYTES;

  /**
   * The version byte by which a request to resume announces {@link Frames#FEATURE_PATHS}. That
   * frame has no room for a feature byte, and a 0.1.0 server takes only the versions 4 and 5.
   * Version 4 of Darkstar's protocol could not resume, so no older client sends it here.
   */
  public static final int VERSION_WITH_PATHS = 4;

  private ResumeFrames() {}

  public static void writeAccepted(ByteBuf out, int graceMillis, byte[] key) {
    Frames.writeHeader(out, Opcodes.RESUMABLE_ACCEPTED, Integer.BYTES + key.length)
        .writeInt(graceMillis)
        .writeBytes(key);
  }

  public static void writeRequest(
      ByteBuf out, boolean takesPaths, long position, int receivedSince, long handled, byte[] key) {
    Frames.writeHeader(out, Opcodes.RECONNECT, 1 + CURSOR_BYTES + key.length)
        .writeByte(takesPaths ? VERSION_WITH_PATHS : Frames.VERSION);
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
