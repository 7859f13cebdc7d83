package io.sgs.simulation.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import com.google.common.primitives.Shorts;
import io.sgs.simulation.history.Frame;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One client's side of Darkstar's protocol. All its text is ASCII. */
final class Wire {
  static final int ROOM = 0x60;

  private static final int VERSION = 5;
  private static final int WANTS_DISCONNECT_REASON = 1;

  private static final int WANTS_TO_RESUME = 2;

  private final NavigableMap<String, Long> joinedIds = new TreeMap<>();
  private ByteBuffer unread = ByteBuffer.allocate(0);

  static byte[] login(String name, String password, boolean resumable) {
    ByteArrayDataOutput body = ByteStreams.newDataOutput();
    body.write(VERSION);
    body.writeUTF(name);
    body.writeUTF(password);
    body.write(WANTS_DISCONNECT_REASON | (resumable ? WANTS_TO_RESUME : 0));
    return frame(0x10, body.toByteArray());
  }

  static byte[] resume(long position, int since, long handled, byte[] key) {
    ByteArrayDataOutput body = ByteStreams.newDataOutput();
    body.write(VERSION);
    body.writeLong(position);
    body.writeInt(since);
    body.writeLong(handled);
    body.write(key);
    return frame(0x20, body.toByteArray());
  }

  static byte[] acknowledge(long position) {
    return frame(0x24, Longs.toByteArray(position));
  }

  static byte[] ping() {
    return frame(0x25, new byte[0]);
  }

  static byte[] rest(ByteBuffer body) {
    return take(body, body.remaining());
  }

  static byte[] room(byte[] packet) {
    return frame(ROOM, packet);
  }

  static byte[] logout() {
    return frame(0x40, new byte[0]);
  }

  /** The channel, if any, must be one of {@link #channels}. */
  byte[] message(@Nullable String channel, String text, boolean reliable) {
    if (channel == null) {
      return frame(reliable ? 0x30 : 0x31, text.getBytes(US_ASCII));
    }
    byte[] id = BigInteger.valueOf(requireNonNull(joinedIds.get(channel))).toByteArray();
    return frame(
        reliable ? 0x52 : 0x53,
        Bytes.concat(Shorts.toByteArray((short) id.length), id, text.getBytes(US_ASCII)));
  }

  List<String> channels() {
    return List.copyOf(joinedIds.keySet());
  }

  void forgetUnread() {
    unread = ByteBuffer.allocate(0);
  }

  /** Returns the frames that these bytes complete, each from its opcode on. */
  List<ByteBuffer> split(byte[] bytes) {
    unread = ByteBuffer.allocate(unread.remaining() + bytes.length).put(unread).put(bytes).flip();
    var frames = new ArrayList<ByteBuffer>();
    while (unread.remaining() >= 2 && unread.remaining() >= 2 + unread.getChar(unread.position())) {
      frames.add(ByteBuffer.wrap(take(unread, unread.getChar())));
    }
    return frames;
  }

  Frame decode(ByteBuffer body) {
    byte opcode = body.get();
    return switch (opcode) {
      case 0x11 -> Frame.of(Frame.Kind.ACCEPTED);
      case 0x12 -> new Frame(Frame.Kind.REFUSED, "", text(body, body.getChar()));
      case 0x22 -> new Frame(Frame.Kind.CANNOT_RESUME, "", text(body, body.getChar()));
      case 0x30, 0x31 -> new Frame(Frame.Kind.MESSAGE, "", text(body, body.remaining()));
      case 0x41 -> Frame.of(Frame.Kind.LOGGED_OUT);
      case 0x42 -> new Frame(Frame.Kind.DISCONNECTED, "", text(body, body.getChar()));
      case 0x50 -> {
        String name = text(body, body.getChar());
        joinedIds.put(name, id(body, body.remaining()));
        yield new Frame(Frame.Kind.JOINED, name, "");
      }
      case 0x51 -> {
        String name = nameOf(id(body, body.remaining()));
        joinedIds.remove(name);
        yield new Frame(Frame.Kind.LEFT, name, "");
      }
      case 0x52, 0x53 ->
          new Frame(
              Frame.Kind.CHANNEL_MESSAGE,
              nameOf(id(body, body.getChar())),
              text(body, body.remaining()));
      default -> throw new IllegalStateException("The server sent the opcode " + opcode + ".");
    };
  }

  private String nameOf(long id) {
    return joinedIds.entrySet().stream()
        .filter(joined -> joined.getValue() == id)
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("(a channel that it is not in)");
  }

  private static byte[] frame(int opcode, byte[] body) {
    return ByteBuffer.allocate(3 + body.length)
        .putChar((char) (1 + body.length))
        .put((byte) opcode)
        .put(body)
        .array();
  }

  private static long id(ByteBuffer from, int length) {
    return new BigInteger(take(from, length)).longValueExact();
  }

  /** Payloads are padded with spaces. */
  private static String text(ByteBuffer from, int length) {
    return new String(take(from, length), US_ASCII).stripTrailing();
  }

  private static byte[] take(ByteBuffer from, int length) {
    byte[] bytes = new byte[length];
    from.get(bytes);
    return bytes;
  }
}
