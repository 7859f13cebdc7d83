package io.sgs.client.simple;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.util.concurrent.Promise;
import io.sgs.wire.DatagramPath;
import io.sgs.wire.Frames;
import io.sgs.wire.MalformedFrameException;
import io.sgs.wire.client.WebTransportDialer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** One socket to a server. Once closed it tells its session nothing more. Loop only. */
// A failed write or close shows as the end of the connection, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class ServerConnection extends ByteToMessageDecoder {
  // With these, an idle client notices within a minute that its server has vanished.
  private static final Map<ChannelOption<Integer>, Integer> KEEP_ALIVE =
      Map.of(
          NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE), 30,
          NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPINTERVAL), 10,
          NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPCOUNT), 3);

  private final Session session;
  private final Transport transport;
  private @Nullable Channel channel;
  private @Nullable Promise<Channel> opening;
  private boolean closed;

  ServerConnection(Session session, Transport transport) {
    this.transport = transport;
    this.session = session;
  }

  /** Leads to {@link Session#connected} or {@link Session#lost}. */
  void open(EventLoop loop, String host, int port) {
    ClientThreads.LOOKUPS.execute(
        () -> {
          InetSocketAddress address = new InetSocketAddress(host, port);
          loop.execute(() -> connect(loop, address));
        });
  }

  private void connect(EventLoop loop, InetSocketAddress address) {
    if (closed) {
      return;
    }
    if (address.isUnresolved()) {
      cannotConnect(address, "no such host is known");
      return;
    }
    WebTransportDialer dialer = transport.dialer();
    if (dialer != null) {
      dial(dialer, loop, address);
      return;
    }
    ChannelFuture connecting =
        new Bootstrap()
            .group(loop)
            .channelFactory((io.netty.channel.ChannelFactory<Channel>) NioSocketChannel::new)
            .disableResolver()
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, transport.connectTimeoutMillis())
            .option(ChannelOption.TCP_NODELAY, true)
            .option(ChannelOption.SO_KEEPALIVE, true)
            .handler(this)
            .connect(address);
    if (connecting.isDone() && !connecting.isSuccess()) {
      // There may be no socket at all, as when open files have run out.
      cannotConnect(address, describe(connecting.cause()));
      return;
    }
    channel = connecting.channel();
    connecting.addListener(
        attempt -> {
          if (!attempt.isSuccess()) {
            cannotConnect(address, describe(attempt.cause()));
          } else if (!closed) {
            shakeHands(connecting.channel(), address);
          }
        });
  }

  private void dial(WebTransportDialer dialer, EventLoop loop, InetSocketAddress address) {
    Promise<Channel> opened = awaitOpening(loop, address);
    transport.limitHandshake(loop, opened);
    try {
      dialer.dial(loop, new NioDatagramChannel(), address, this, opened);
    } catch (ChannelException noSocket) {
      opened.tryFailure(noSocket);
    }
  }

  private void shakeHands(Channel socket, InetSocketAddress address) {
    transport.open(socket, address, awaitOpening(socket.eventLoop(), address));
  }

  private Promise<Channel> awaitOpening(EventLoop loop, InetSocketAddress address) {
    Promise<Channel> opened = loop.newPromise();
    opening = opened;
    opened.addListener(
        done -> {
          opening = null;
          if (!done.isSuccess()) {
            cannotConnect(address, describe(done.cause()));
          } else if (!closed) {
            channel = opened.getNow();
            if (channel instanceof DatagramPath path) {
              path.onDatagram(this::datagram);
            }
            session.connected(opened.getNow());
          }
        });
    return opened;
  }

  /** A datagram is no sign of life, since the stream may be stuck while datagrams pass. */
  private void datagram(int opcode, ByteBuf body) {
    try {
      if (!closed) {
        session.datagram(opcode, body);
      }
    } catch (MalformedFrameException e) {
      session.broken("The server broke the protocol. " + e.getMessage());
    }
  }

  private void cannotConnect(InetSocketAddress address, String why) {
    fail("Cannot connect to %s:%d: %s".formatted(address.getHostString(), address.getPort(), why));
  }

  void close() {
    closed = true;
    if (channel != null) {
      channel.close();
    } else if (opening != null) {
      opening.cancel(false);
    }
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) {
    // Set here because a platform that lacks one passes it over in silence; Bootstrap would warn.
    KEEP_ALIVE.forEach(ctx.channel().config()::setOption);
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> unused) {
    if (closed || session.isOver()) {
      in.skipBytes(in.readableBytes());
      return;
    }
    session.heard();
    try {
      Frames.read(in, session);
    } catch (MalformedFrameException e) {
      session.broken("The server broke the protocol, or is not a game server. " + e.getMessage());
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) throws Exception {
    super.channelInactive(ctx);
    if (opening != null) {
      opening.tryFailure(
          new IOException(
              "the server hung up. Check that this port speaks " + transport.name() + "."));
    }
    fail("The connection to the server was closed.");
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    if (opening != null) {
      opening.tryFailure(cause);
    }
    fail("The connection to the server was lost: " + describe(cause));
  }

  private void fail(String reason) {
    if (!closed) {
      session.lost(reason);
    }
  }

  private static String describe(Throwable failure) {
    boolean wrapped = failure instanceof DecoderException || failure instanceof ChannelException;
    if (wrapped && failure.getCause() != null) {
      return describe(failure.getCause());
    }
    if (failure instanceof NotSslRecordException) {
      return "this port does not speak TLS.";
    }
    return failure.getMessage() == null ? failure.toString() : failure.getMessage();
  }
}
