package io.sgs.engine.webtransport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Future;
import io.sgs.engine.net.RefusingGateway;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import io.sgs.protocol.darkstar.DarkstarProtocol;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * The server's side of one QUIC connection, from its handshake on. The client's first bidirectional
 * stream asks for the session, and its second carries it. Any other ends the connection, and so
 * does the login timeout until the second has come. From then on the link's own deadlines apply.
 * The event loop owns all fields.
 */
// A failed write or close shows as the end of the connection, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class AcceptedConnection extends ChannelInboundHandlerAdapter
    implements ConnectionWatch.Listener {
  private static final Logger log = QueuedLogger.of(AcceptedConnection.class);
  private static final SessionProtocol FRAMES = new DarkstarProtocol();

  /** HTTP/3 needs three, and a client may add a few of reserved types. */
  private static final int MAX_ONE_WAY_STREAMS = 8;

  /** A request's body holds no more than the reason for which its session closes. */
  private static final int MAX_REQUEST_BODY_BYTES = 4096;

  /** How long a refused client has to read its status. */
  private static final Duration REFUSAL_TIME = Duration.ofSeconds(1);

  private final QuicChannel connection;
  private final ProtocolContext context;
  private final RequestPolicy policy;
  private final Duration keepAlive;
  private final ConnectionWatch watch;
  private final ChannelHandler http3;
  private boolean accepted;
  private int oneWayStreams;
  private int maxDatagramBytes;
  private @Nullable SessionChannel session;

  AcceptedConnection(
      QuicChannel connection, ProtocolContext context, RequestPolicy policy, Duration keepAlive) {
    this.connection = connection;
    this.context = context;
    this.policy = policy;
    this.keepAlive = keepAlive;
    this.watch = context.watch(this);
    this.http3 =
        new Http3ServerConnectionHandler(new Request(), null, null, QuicSettings.http3(), true);
  }

  void start() {
    watch.setDeadline(context.loginTimeout());
    connection.closeFuture().addListener(closed -> watch.close());
    connection.pipeline().addLast(new Stop(), this, http3);
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    if (message instanceof QuicStreamChannel stream) {
      opened(ctx, stream);
      return;
    }
    try {
      if (session != null) {
        session.received((ByteBuf) message);
      }
    } finally {
      ReferenceCountUtil.release(message);
    }
  }

  private void opened(ChannelHandlerContext ctx, QuicStreamChannel stream) {
    boolean oneWay = stream.type() == QuicStreamType.UNIDIRECTIONAL;
    if (oneWay
        ? ++oneWayStreams <= MAX_ONE_WAY_STREAMS
        : stream.streamId() == StreamPrefix.SESSION_ID) {
      ctx.fireChannelRead(stream);
    } else if (oneWay || !accepted || session != null) {
      stream.config().setAutoRead(false);
      register(stream);
      end("It opened a stream that is no part of a session.");
    } else {
      serve(stream);
    }
  }

  /** The end of the pipeline registers a stream, and HTTP/3 must not see this one on its way. */
  private void register(QuicStreamChannel stream) {
    connection.pipeline().context(http3).fireChannelRead(stream);
  }

  private void serve(QuicStreamChannel stream) {
    watch.close();
    // Reading starts only when the link is there to take the bytes.
    stream.config().setAutoRead(false);
    register(stream);
    stream.pipeline().addLast(new StreamPrefix());
    SessionChannel opened =
        SessionChannel.over(stream, maxDatagramBytes, channel -> FRAMES.accept(channel, context));
    session = opened;
    long millis = Math.max(1, keepAlive.toMillis());
    Future<?> timer =
        connection
            .eventLoop()
            .scheduleWithFixedDelay(opened::keepAlive, millis, millis, TimeUnit.MILLISECONDS);
    connection.closeFuture().addListener(closed -> timer.cancel(false));
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    if (event instanceof QuicDatagramExtensionEvent datagrams) {
      maxDatagramBytes = datagrams.maxLength();
    }
    ctx.fireUserEventTriggered(event);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    if (cause instanceof RuntimeException || cause instanceof Error) {
      context.logFailure(connection, cause);
    }
    end(cause.toString());
  }

  @Override
  public void deadlinePassed() {
    end("It opened no session in time.");
  }

  @Override
  public void shed() {
    end("The server is short of memory.");
  }

  /** The close is deferred, because QUIC may be in the middle of a read. */
  private void end(String reason) {
    log.debug("Closing the connection from {}: {}", context.remoteAddress(connection), reason);
    connection.eventLoop().execute(() -> connection.unsafe().close(connection.voidPromise()));
  }

  /** A server that stops closes each connection, and the link must first send its last frames. */
  private final class Stop extends ChannelOutboundHandlerAdapter {
    @Override
    public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
      if (session != null && session.isOpen()) {
        connection.closeFuture().addListener(closed -> promise.trySuccess());
        session.close();
      } else {
        ctx.close(promise);
      }
    }
  }

  /** The stream that asks for the session, which lasts as long as this stream does. */
  private final class Request extends Http3RequestStreamInboundHandler {
    private boolean answered;
    private int bodyBytes;

    @Override
    protected void channelRead(ChannelHandlerContext ctx, Http3HeadersFrame frame) {
      if (answered) {
        return;
      }
      answered = true;
      // A session that moves here gives up its old link first, so it must hear of a limit now.
      int status =
          context.gateway() instanceof RefusingGateway
              ? RequestPolicy.FULL
              : policy.statusOf(frame.headers());
      accepted = status == RequestPolicy.ACCEPTED;
      var response = new DefaultHttp3HeadersFrame();
      response.headers().status(Integer.toString(status));
      if (accepted) {
        response.headers().set("sec-webtransport-http3-draft", "draft02");
      } else {
        watch.setDeadline(REFUSAL_TIME);
      }
      ctx.writeAndFlush(response);
    }

    @Override
    protected void channelRead(ChannelHandlerContext ctx, Http3DataFrame frame) {
      bodyBytes += frame.content().readableBytes();
      frame.release();
      if (bodyBytes > MAX_REQUEST_BODY_BYTES) {
        end("Its request has too long a body.");
      }
    }

    @Override
    protected void channelInputClosed(ChannelHandlerContext ctx) {
      end("Its client closed the session.");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      end(cause.toString());
    }
  }
}
