package io.sgs.perf.overload;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.sgs.perf.generator.Dialer;
import io.sgs.perf.overload.AbusedGame.Move;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.wire.Frames;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/** A bare connection to the {@link AbusedGame}, which reads and writes only when it is told to. */
final class RawConnection implements AutoCloseable {
  static final int MOVE_BYTES = 12;
  static final int SCORE_BYTES = 11;
  static final Duration PATIENCE = Duration.ofSeconds(60);

  /** Small, so that the kernel does not hide a client that is behind. */
  private static final int SOCKET_BUFFER_BYTES = 8192;

  record Frame(int opcode, ByteBuffer body) {
    String reason() {
      return Frames.decode(Unpooled.wrappedBuffer(body), 0);
    }
  }

  final SocketChannel channel = SocketChannel.open();

  /** The {@code number} spreads connections over local addresses, where loopback has several. */
  RawConnection(int port, int number) throws IOException {
    channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER_BYTES);
    channel.setOption(StandardSocketOptions.SO_LINGER, 0);
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    channel.socket().setSoTimeout((int) PATIENCE.toMillis());
    InetSocketAddress source = Dialer.loopbackSource(number);
    if (source != null) {
      try {
        channel.bind(source);
      } catch (BindException onlyOneAddress) {
        // Its ports may be enough.
      }
    }
    channel.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  static byte[] login(String name, String password) {
    byte[] body = Frames.loginBody(name, password, false);
    return ByteBufUtil.getBytes(
        Frames.begin(Unpooled.buffer(), Frames.LOGIN, body.length).writeBytes(body));
  }

  @SuppressWarnings("EnumOrdinal") // Both ends run the same build.
  static ByteBuffer moves(Move move, long number, int count) {
    var frames = ByteBuffer.allocate(count * MOVE_BYTES);
    while (frames.hasRemaining()) {
      frames.putShort((short) (MOVE_BYTES - 2)).put((byte) Frames.MESSAGE);
      frames.put((byte) move.ordinal()).putLong(number);
    }
    return frames.flip();
  }

  void write(byte[] bytes) throws IOException {
    channel.write(ByteBuffer.wrap(bytes));
  }

  RawConnection send(Move move, long number) throws IOException {
    channel.write(moves(move, number, 1));
    return this;
  }

  Frame read() throws IOException {
    var in = new DataInputStream(channel.socket().getInputStream());
    byte[] frame = new byte[in.readUnsignedShort()];
    in.readFully(frame);
    return new Frame(frame[0], ByteBuffer.wrap(frame, 1, frame.length - 1).slice());
  }

  void expectWelcome() throws IOException {
    Frame answer = read();
    if (answer.opcode() != Frames.ACCEPTED) {
      throw new LoadFailure("A login was refused: " + answer.reason());
    }
  }

  /** Passes over any other frames. */
  long readScore() throws IOException {
    Frame frame = read();
    while (frame.opcode() != Frames.MESSAGE) {
      frame = read();
    }
    return frame.body().getLong();
  }

  void expectScore(long score) throws IOException {
    long told = readScore();
    if (told != score) {
      throw new LoadFailure("A player's score is %d, and should be %d.".formatted(told, score));
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
