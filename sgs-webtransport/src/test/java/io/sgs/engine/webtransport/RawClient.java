package io.sgs.engine.webtransport;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Promise;
import io.sgs.wire.DatagramPath;
import io.sgs.wire.Frames;
import io.sgs.wire.Opcodes;
import io.sgs.wire.client.WebTransportDialer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A session that sends any frame either way, and tells which way each of the server's came. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as an answer that never comes.
final class RawClient extends ByteToMessageDecoder implements AutoCloseable {
  static final String END = "end";

  static final EventLoopGroup LOOPS =
      new MultiThreadIoEventLoopGroup(
          1, new DefaultThreadFactory("raw-client", true), NioIoHandler.newFactory());

  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  private final DatagramChannel socket = new NioDatagramChannel();
  private final Promise<Channel> opened = LOOPS.next().newPromise();

  /** Connects, or throws what kept it from connecting. */
  static RawClient connect(String host, int port, String trustedPem) throws IOException {
    var client = new RawClient();
    WebTransportDialer dialer = new QuicDialers().trusting(trustedPem.getBytes(US_ASCII));
    var server =
        new InetSocketAddress(InetAddress.getByAddress(host, new byte[] {127, 0, 0, 1}), port);
    LOOPS.execute(() -> dialer.dial(LOOPS.next(), client.socket, server, client, client.opened));
    client.opened.syncUninterruptibly();
    return client;
  }

  Channel channel() {
    return opened.getNow();
  }

  RawClient sendLogin(String name) {
    ByteBuf frame = Unpooled.buffer();
    Frames.writeLogin(frame, name, "", Frames.FEATURE_DISCONNECT_REASON);
    channel().writeAndFlush(frame);
    return this;
  }

  RawClient logIn(String name) throws InterruptedException {
    assertThat(sendLogin(name).next()).startsWith("stream 11");
    return this;
  }

  void send(String message) {
    ByteBuf frame = Unpooled.buffer();
    Frames.writeBytes(frame, Opcodes.MESSAGE, message.getBytes(UTF_8));
    channel().writeAndFlush(frame);
  }

  void sendDatagram(int opcode, String body) {
    ((DatagramPath) channel()).sendDatagram(opcode, Unpooled.wrappedBuffer(body.getBytes(UTF_8)));
  }

  /** Returns the way that the next frame came, its opcode in hexadecimal, and its body. */
  String next() throws InterruptedException {
    return heard.take();
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) {
    ((DatagramPath) ctx.channel()).onDatagram((opcode, body) -> hear("datagram", opcode, body));
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> unused) {
    Frames.read(in, (opcode, body) -> hear("stream", opcode, body));
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) {
    // The decoder would ask for more, even of a channel that a test has paused.
  }

  private void hear(String way, int opcode, ByteBuf body) {
    heard.add("%s %x %s".formatted(way, opcode, body.toString(UTF_8)));
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    super.channelInactive(ctx);
    heard.add(END);
  }

  /** Returns the QUIC connection under the session. */
  QuicChannel connection() {
    return (QuicChannel) channel().parent();
  }

  /** Stops reading its socket, so that it neither acknowledges nor closes. */
  void vanish() {
    socket.config().setAutoRead(false);
  }

  @Override
  public void close() {
    connection().close().awaitUninterruptibly();
    socket.close().awaitUninterruptibly();
  }
}
