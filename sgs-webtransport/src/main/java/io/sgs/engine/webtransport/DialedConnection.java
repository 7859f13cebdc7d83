package io.sgs.engine.webtransport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramChannel;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ClientConnectionHandler;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of one QUIC connection, on a socket of its own: it shakes hands, asks for a
 * session and opens its stream. The event loop owns all fields.
 */
// A failed write or close shows as the end of the connection, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class DialedConnection extends ChannelInboundHandlerAdapter {
  /** The server sends something at least every 10 s. */
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);

  private final DatagramChannel socket;
  private final InetSocketAddress server;
  private final ChannelHandler handler;
  private final Promise<Channel> opened;
  private int maxDatagramBytes;
  private @Nullable SessionChannel session;

  DialedConnection(
      DatagramChannel socket,
      InetSocketAddress server,
      ChannelHandler handler,
      Promise<Channel> opened) {
    this.socket = socket;
    this.server = server;
    this.handler = handler;
    this.opened = opened;
  }

  void start(EventLoop loop, QuicSslContext tls) {
    ChannelHandler codec =
        QuicSettings.configure(Http3.newQuicClientCodecBuilder(), IDLE_TIMEOUT)
            .sslEngineProvider(
                quic -> tls.newEngine(quic.alloc(), server.getHostString(), server.getPort()))
            .build();
    loop.register(socket);
    socket.pipeline().addLast(codec, new SocketFailures());
    opened.addListener(
        done -> {
          if (!done.isSuccess()) {
            loop.execute(socket::close);
          }
        });
    // A connected socket hears when nothing listens on the server's port.
    then(socket.connect(server), unused -> shakeHands());
  }

  private void shakeHands() {
    var http3 = new Http3ClientConnectionHandler(null, null, null, QuicSettings.http3(), true);
    var initializer =
        new ChannelInitializer<QuicChannel>() {
          @Override
          protected void initChannel(QuicChannel connection) {
            connection.pipeline().addLast(DialedConnection.this, http3);
          }
        };
    then(
        QuicChannel.newBootstrap(socket).handler(initializer).remoteAddress(server).connect(),
        connection -> connection.eventLoop().execute(() -> request(connection)));
  }

  private void request(QuicChannel connection) {
    var request = new DefaultHttp3HeadersFrame();
    request
        .headers()
        .method("CONNECT")
        .protocol(QuicSettings.PROTOCOL)
        .scheme("https")
        .authority(NetUtil.toSocketAddressString(server.getHostString(), server.getPort()))
        .path(QuicSettings.PATH);
    then(
        Http3.newRequestStream(connection, new Response()),
        stream -> stream.writeAndFlush(request));
  }

  private void openStream(QuicChannel connection) {
    then(
        connection.createStream(QuicStreamType.BIDIRECTIONAL, null),
        stream -> {
          stream.writeAndFlush(StreamPrefix.write(stream.alloc().directBuffer()));
          session =
              SessionChannel.over(
                  stream, maxDatagramBytes, channel -> channel.pipeline().addLast(handler));
          opened.trySuccess(session);
        });
  }

  private <T> void then(Future<T> step, Consumer<T> next) {
    step.addListener(
        done -> {
          if (!done.isSuccess()) {
            opened.tryFailure(done.cause());
          } else if (!opened.isDone()) {
            next.accept(step.getNow());
          }
        });
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    if (!(message instanceof ByteBuf datagram)) {
      ctx.fireChannelRead(message);
      return;
    }
    try {
      if (session != null) {
        session.received(datagram);
      }
    } finally {
      datagram.release();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    if (event instanceof QuicDatagramExtensionEvent datagrams) {
      maxDatagramBytes = datagrams.maxLength();
    }
    ctx.fireUserEventTriggered(event);
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) {
    fail(new IOException("the server hung up."));
    ctx.fireChannelInactive();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    fail(cause);
  }

  /** Closing the socket closes its connection, and that closes the session. */
  private void fail(Throwable cause) {
    opened.tryFailure(cause);
    socket.eventLoop().execute(socket::close);
  }

  private final class SocketFailures extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      fail(
          cause instanceof PortUnreachableException
              ? new IOException("nothing listens on that UDP port.", cause)
              : cause);
    }
  }

  private final class Response extends Http3RequestStreamInboundHandler {
    @Override
    protected void channelRead(ChannelHandlerContext ctx, Http3HeadersFrame frame) {
      String status = String.valueOf(frame.headers().status());
      if (status.equals("200")) {
        openStream((QuicChannel) ctx.channel().parent());
      } else if (status.equals(Integer.toString(RequestPolicy.FULL))) {
        fail(new IOException("the server is full, or this address has too many connections."));
      } else {
        fail(new IOException("the session was refused with status " + status + "."));
      }
    }

    @Override
    protected void channelRead(ChannelHandlerContext ctx, Http3DataFrame frame) {
      frame.release();
    }

    @Override
    protected void channelInputClosed(ChannelHandlerContext ctx) {
      fail(new IOException("the server closed the session."));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      fail(cause);
    }
  }
}
