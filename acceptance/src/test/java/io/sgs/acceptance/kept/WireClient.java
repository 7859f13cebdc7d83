package io.sgs.acceptance.kept;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A client from docs/reference/protocol.md alone, whose place in a resumable session can be kept in
 * a file.
 */
final class WireClient implements AutoCloseable {
  private final Socket socket;
  private final DataInputStream in;
  private byte[] key = {};
  private byte[] channelId = {};
  private long position;
  private int since;
  private long handled;

  WireClient(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(30_000);
    in = new DataInputStream(socket.getInputStream());
  }

  void logIn(String name, String password, boolean resumable) throws IOException {
    ByteArrayDataOutput body = ByteStreams.newDataOutput();
    body.writeByte(5);
    body.writeUTF(name);
    body.writeUTF(password);
    body.writeByte(resumable ? 2 : 0);
    send(0x10, body.toByteArray());
  }

  /** Acknowledges all that has come, and returns the body of a frame that resumes from there. */
  byte[] settle() throws IOException {
    send(0x25, new byte[0]);
    for (String frame = readFrame(); !frame.equals("progress"); frame = readFrame()) {
      assertThat(frame).isEqualTo("nodes");
    }
    send(0x24, ByteBuffer.allocate(8).putLong(position).array());
    return ByteBuffer.allocate(21 + key.length)
        .put((byte) 5)
        .putLong(position)
        .putInt(since)
        .putLong(handled)
        .put(key)
        .array();
  }

  void resume(byte[] request) throws IOException {
    send(0x20, request);
  }

  void say(String text) throws IOException {
    send(0x30, text.getBytes(UTF_8));
  }

  /** Sends on the channel that was last heard from. */
  void sayOnChannel(String text) throws IOException {
    ByteArrayDataOutput body = ByteStreams.newDataOutput();
    body.writeShort(channelId.length);
    body.write(channelId);
    body.write(text.getBytes(UTF_8));
    send(0x52, body.toByteArray());
  }

  void logOut() throws IOException {
    send(0x40, new byte[0]);
    assertThat(next()).startsWith("frame 41");
  }

  /** Describes the next frames, up to one that starts in this way. */
  List<String> through(String start) throws IOException {
    var frames = new ArrayList<String>();
    do {
      frames.add(next());
    } while (!frames.get(frames.size() - 1).startsWith(start));
    return frames;
  }

  /** Describes the next frame other than one of progress, or one that names nodes. */
  String next() throws IOException {
    String frame = readFrame();
    return frame.equals("progress") || frame.equals("nodes") ? next() : frame;
  }

  private String readFrame() throws IOException {
    ByteBuffer body = ByteBuffer.wrap(in.readNBytes(in.readUnsignedShort()));
    int opcode = body.get();
    if (opcode >= 0x30) {
      since++;
    }
    return switch (opcode) {
      case 0x11 -> "accepted";
      case 0x12 -> "refused";
      case 0x1b -> {
        key = Arrays.copyOfRange(body.array(), 5, body.limit());
        yield "accepted";
      }
      case 0x21 -> "resumed after " + body.getLong();
      case 0x23 -> {
        position = body.getLong();
        handled = body.getLong();
        since = 0;
        yield "progress";
      }
      case 0x26 -> "nodes";
      case 0x30 -> UTF_8.decode(body).toString();
      case 0x50, 0x51 ->
          opcode == 0x50 ? "joined " + UTF_8.decode(body.slice(3, body.getShort())) : "left";
      case 0x52 -> {
        channelId = new byte[body.getShort()];
        yield UTF_8.decode(body.get(channelId)).toString();
      }
      default -> "frame %x: %s".formatted(opcode, UTF_8.decode(body));
    };
  }

  private void send(int opcode, byte[] body) throws IOException {
    var out = new DataOutputStream(socket.getOutputStream());
    out.writeShort(1 + body.length);
    out.writeByte(opcode);
    out.write(body);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
