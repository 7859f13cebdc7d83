package io.sgs.wire;

import io.netty.buffer.ByteBuf;

/**
 * Reads and writes frames: a 16-bit length, an opcode, a body. Writers append one whole frame, or
 * throw {@link IllegalArgumentException} and append nothing. Readers throw {@link
 * MalformedFrameException}.
 */
public final class Frames {
  public static final int VERSION = 5;
  public static final int OLDEST_VERSION = 4;

  /** A login's feature bit: the client understands {@link Opcodes#DISCONNECTED}. */
  public static final int FEATURE_DISCONNECT_REASON = 1;

  /** A login's feature bit: the session is to outlive its link. See {@link ResumeFrames}. */
  public static final int FEATURE_RESUME = 2;

  /** A login's feature bit: the client reads the paths in {@link NodeAddresses}. */
  public static final int FEATURE_PATHS = 4;

  /** The length and the opcode. */
  public static final int HEADER_BYTES = 3;

  public static final int MAX_BODY_BYTES = 0xffff - 1;

  /** The most that a channel message adds to its payload. */
  public static final int MAX_OVERHEAD_BYTES = HEADER_BYTES + 2 + Long.BYTES;

  /** Receives frames. */
  public interface Handler {
    /** Borrows {@code body}, whose readable bytes are this frame's body, for the call only. */
    void frame(int opcode, ByteBuf body);
  }

  private Frames() {}

  /**
   * Consumes the first frame of {@code in} and gives it to {@code handler}.
   *
   * @return false, having consumed nothing, if the frame has not all arrived
   */
  public static boolean read(ByteBuf in, Handler handler) {
    int start = in.readerIndex();
    int limit = in.writerIndex();
    if (limit - start < 2) {
      return false;
    }
    int length = in.getUnsignedShort(start);
    if (length == 0) {
      throw new MalformedFrameException("A frame is empty.");
    }
    int end = start + 2 + length;
    if (end > limit) {
      return false;
    }
    // Narrowing the buffer bounds the handler's reads without the cost of a slice.
    int opcode = in.getUnsignedByte(start + 2);
    in.setIndex(start + HEADER_BYTES, end);
    try {
      handler.frame(opcode, in);
    } finally {
      in.setIndex(end, limit);
    }
    return true;
  }

  public static int readByte(ByteBuf body) {
    require(body, 1);
    return body.readUnsignedByte();
  }

  public static int readInt(ByteBuf body) {
    require(body, Integer.BYTES);
    return body.readInt();
  }

  public static long readLong(ByteBuf body) {
    require(body, Long.BYTES);
    return body.readLong();
  }

  public static byte[] readRest(ByteBuf body) {
    byte[] rest = new byte[body.readableBytes()];
    body.readBytes(rest);
    return rest;
  }

  static void require(ByteBuf body, int bytes) {
    if (body.readableBytes() < bytes) {
      throw new MalformedFrameException("A frame ends in the middle of a field.");
    }
  }

  /** Starts a frame. The caller appends exactly {@code bodyBytes} more. */
  public static ByteBuf writeHeader(ByteBuf out, int opcode, int bodyBytes) {
    if (bodyBytes > MAX_BODY_BYTES) {
      throw new IllegalArgumentException(
          "%d bytes do not fit a frame, which holds %d. Send less at a time."
              .formatted(bodyBytes, MAX_BODY_BYTES));
    }
    return out.writeMedium(((bodyBytes + 1) << 8) | opcode);
  }

  public static void writeEmpty(ByteBuf out, int opcode) {
    writeHeader(out, opcode, 0);
  }

  /** A frame whose body is just bytes: a message, or an acceptance with its key. */
  public static void writeBytes(ByteBuf out, int opcode, byte[] body) {
    writeHeader(out, opcode, body.length).writeBytes(body);
  }

  /** A frame whose body is one string: a refusal, or a disconnect. */
  public static void writeReason(ByteBuf out, int opcode, String reason) {
    WireStrings.write(writeHeader(out, opcode, WireStrings.size(reason)), reason);
  }

  /** With no {@code features}, the frame is exactly what Darkstar's own clients send. */
  public static void writeLogin(ByteBuf out, String name, String password, int features) {
    int bodyBytes = 1 + WireStrings.size(name) + WireStrings.size(password);
    writeHeader(out, Opcodes.LOGIN, bodyBytes + (features == 0 ? 0 : 1)).writeByte(VERSION);
    WireStrings.write(out, name);
    WireStrings.write(out, password);
    if (features != 0) {
      out.writeByte(features);
    }
  }

  public static void writeRelocate(ByteBuf out, byte[] key) {
    writeHeader(out, Opcodes.RELOCATE, 1 + key.length).writeByte(VERSION).writeBytes(key);
  }

  public static void writeJoined(ByteBuf out, String name, long channelId) {
    writeHeader(out, Opcodes.JOINED, WireStrings.size(name) + ChannelIds.size(channelId));
    WireStrings.write(out, name);
    ChannelIds.write(out, channelId);
  }

  public static void writeLeft(ByteBuf out, long channelId) {
    ChannelIds.write(writeHeader(out, Opcodes.LEFT, ChannelIds.size(channelId)), channelId);
  }

  /** Starts a channel message. The caller appends exactly {@code payloadBytes} more. */
  public static ByteBuf writeChannelHeader(
      ByteBuf out, int opcode, long channelId, int payloadBytes) {
    int idBytes = ChannelIds.size(channelId);
    writeHeader(out, opcode, 2 + idBytes + payloadBytes).writeShort(idBytes);
    ChannelIds.write(out, channelId);
    return out;
  }
}
