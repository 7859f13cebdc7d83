package io.sgs.engine.web;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.ReferenceCountUtil;
import java.util.Base64;

/**
 * A tunnel that sends to its client in one response of server-sent events, and ends when that
 * response does. Each write becomes one event, which holds its frames in base64 or its lines as
 * they are.
 */
// A failed write or close shows as the end of the connection, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class StreamedTunnel extends Tunnel {
  private static final byte[] DATA = "data: ".getBytes(US_ASCII);
  private static final int LINE_FEEDS = ('\n' << 8) | '\n';

  private final Channel socket;
  private final boolean lines;
  private boolean awaitingSocket;

  StreamedTunnel(Tunnels tunnels, WebRequest opener, Heartbeats heartbeats, boolean lines) {
    super(tunnels, opener, heartbeats);
    this.socket = opener.connection.channel;
    this.lines = lines;
  }

  /** The response runs to the end of the connection, which spares each event a chunk header. */
  void answer(WebRequest opener) {
    assert eventLoop().inEventLoop();
    var head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    head.headers()
        .set(HttpHeaderNames.CONTENT_TYPE, "text/event-stream")
        .set(HttpHeaderNames.CACHE_CONTROL, "no-store, no-transform")
        .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
        .set("x-accel-buffering", "no");
    opener.connection.handOver(
        opener.completed(head), () -> socket.pipeline().addLast(new SocketEvents()));
    if (socket.isActive()) {
      writeText("event: open\ndata: " + greeting() + "\n\n");
    } else {
      hangUp();
    }
  }

  private void writeText(String event) {
    socket.writeAndFlush(ByteBufUtil.writeAscii(socket.alloc(), event));
  }

  /** The end of a body also ends its last line, because {@code curl -d} sends no line feed. */
  @Override
  void receive(byte[] bytes, int from) {
    boolean unended = lines && bytes[bytes.length - 1] != '\n';
    super.receive(unended ? Bytes.concat(bytes, new byte[] {'\n'}) : bytes, from);
  }

  @Override
  boolean answersPings() {
    return !lines;
  }

  @Override
  void ping() {
    if (socket.isWritable()) {
      writeText(lines ? ":\n\n" : "event: ping\ndata:\n\n");
    }
  }

  @Override
  protected void doWrite(ChannelOutboundBuffer unsent) {
    while (!awaitingSocket && isOpen() && unsent.current() instanceof ByteBuf bytes) {
      if (bytes.isReadable()) {
        socket.writeAndFlush(lines ? lineEvents(bytes) : frameEvent(bytes), socket.voidPromise());
        awaitSocketIfBehind();
      }
      unsent.remove();
    }
  }

  private void awaitSocketIfBehind() {
    ChannelOutboundBuffer queue = socket.unsafe().outboundBuffer();
    if (queue != null && queue.totalPendingWriteBytes() > 0) {
      awaitingSocket = true;
      socket
          .writeAndFlush(Unpooled.EMPTY_BUFFER)
          .addListener(taken -> eventLoop().execute(this::socketCaughtUp));
    }
  }

  private void socketCaughtUp() {
    awaitingSocket = false;
    flush();
  }

  private ByteBuf frameEvent(ByteBuf frames) {
    byte[] text = Base64.getEncoder().encode(ByteBufUtil.getBytes(frames));
    return socket
        .alloc()
        .directBuffer(DATA.length + text.length + 2)
        .writeBytes(DATA)
        .writeBytes(text)
        .writeShort(LINE_FEEDS);
  }

  private ByteBuf lineEvents(ByteBuf text) {
    ByteBuf events = socket.alloc().directBuffer();
    while (text.isReadable()) {
      events.writeBytes(DATA).writeBytes(text, text.bytesBefore((byte) '\n') + 1).writeByte('\n');
    }
    return events;
  }

  @Override
  void ended() {
    forget();
    GracefulClose.begin(socket, context);
  }

  private final class SocketEvents extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ReferenceCountUtil.release(message);
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      hangUp();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      GracefulClose.fail(socket, context, cause);
    }
  }
}
