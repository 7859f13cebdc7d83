package io.sgs.perf.wire;

import com.google.common.io.ByteStreams;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** Opcodes, and the splitting of a byte stream into frames. */
public final class Frames {
  public static final int VERSION = 5;
  public static final int LOGIN = 0x10;
  public static final int ACCEPTED = 0x11;
  public static final int REFUSED = 0x12;
  public static final int ACCEPTED_RESUMABLE = 0x1b;
  public static final int RESUME = 0x20;
  public static final int RESUMED = 0x21;
  public static final int CANNOT_RESUME = 0x22;
  public static final int PROGRESS = 0x23;
  public static final int ACKNOWLEDGE = 0x24;
  public static final int PING = 0x25;
  public static final int NODES = 0x26;
  public static final int MOVE = 0x27;
  public static final int MESSAGE = 0x30;
  public static final int UNRELIABLE_MESSAGE = 0x31;
  public static final int LOGOUT = 0x40;
  public static final int LOGGED_OUT = 0x41;
  public static final int DISCONNECTED = 0x42;
  public static final int JOINED = 0x50;
  public static final int LEFT = 0x51;
  public static final int CHANNEL_MESSAGE = 0x52;
  public static final int UNRELIABLE_CHANNEL_MESSAGE = 0x53;

  public static final int ROOM = 0x60;
  public static final int FEATURE_RESUME = 2;

  /** What {@link Sink#frame} is given for a frame too short to hold an opcode. */
  public static final int EMPTY = -1;

  /** A frame's length and opcode. */
  public static final int HEADER_BYTES = 3;

  public static final int MAX_BODY_BYTES = 65_534;

  /** Receives whole frames. */
  public interface Sink {
    /** Borrows {@code in}, which holds the body at {@code at}. Its indexes must not be moved. */
    void frame(int opcode, ByteBuf in, int at, int length);
  }

  private Frames() {}

  /**
   * Passes on every whole frame. Takes {@code partial} and borrows {@code in}.
   *
   * @return the start of an unfinished frame, to pass back as {@code partial}, or null
   */
  public static @Nullable ByteBuf split(@Nullable ByteBuf partial, ByteBuf in, Sink sink) {
    ByteBuf source = partial == null ? in : partial.writeBytes(in);
    int at = source.readerIndex();
    int end = source.writerIndex();
    while (end - at >= 2) {
      int length = source.getUnsignedShort(at);
      if (end - at - 2 < length) {
        break;
      }
      sink.frame(length == 0 ? EMPTY : source.getUnsignedByte(at + 2), source, at + 3, length - 1);
      at += 2 + length;
    }
    if (partial == null) {
      return at == end ? null : in.alloc().buffer(end - at).writeBytes(in, at, end - at);
    }
    if (at == end) {
      partial.release();
      return null;
    }
    return partial.readerIndex(at).discardReadBytes();
  }

  /** Starts a frame, whose body the caller then writes. */
  public static ByteBuf begin(ByteBuf out, int opcode, int bodyBytes) {
    if (bodyBytes > MAX_BODY_BYTES) {
      throw new IllegalArgumentException(
          "A frame holds at most %d bytes, not %d.".formatted(MAX_BODY_BYTES, bodyBytes));
    }
    return out.writeMedium((bodyBytes + 1) << 8 | opcode);
  }

  /** Corrects the length of the last frame in {@code out}, whose body starts at {@code bodyAt}. */
  public static void end(ByteBuf out, int bodyAt) {
    out.setShort(bodyAt - HEADER_BYTES, out.writerIndex() - bodyAt + 1);
  }

  /** Returns the body of a login. */
  public static byte[] loginBody(String name, String password, boolean resumable) {
    var out = ByteStreams.newDataOutput();
    out.writeByte(VERSION);
    out.writeUTF(name);
    out.writeUTF(password);
    if (resumable) {
      out.writeByte(FEATURE_RESUME);
    }
    return out.toByteArray();
  }

  /** Returns a string as it travels: a 16-bit length, then modified UTF-8. */
  public static byte[] encode(String text) {
    var out = ByteStreams.newDataOutput(text.length() + 2);
    out.writeUTF(text);
    return out.toByteArray();
  }

  /** Reads what {@link #encode} wrote. */
  public static String decode(ByteBuf in, int at) {
    byte[] bytes = new byte[2 + in.getUnsignedShort(at)];
    in.getBytes(at, bytes);
    return ByteStreams.newDataInput(bytes).readUTF();
  }

  /** Reads a channel id of up to 8 bytes. */
  public static long channelId(ByteBuf in, int at, int length) {
    long id = 0;
    for (int i = 0; i < length; i++) {
      id = id << 8 | in.getUnsignedByte(at + i);
    }
    return id;
  }

  /** Starts a channel message, whose payload the caller then writes. */
  public static ByteBuf beginChannelMessage(ByteBuf out, long channelId, int payloadBytes) {
    int idBytes = (Long.SIZE - Long.numberOfLeadingZeros(channelId)) / 8 + 1;
    begin(out, CHANNEL_MESSAGE, 2 + idBytes + payloadBytes).writeShort(idBytes);
    for (int shift = 8 * (idBytes - 1); shift >= 0; shift -= 8) {
      out.writeByte((int) (channelId >>> shift));
    }
    return out;
  }
}
