package io.sgs.engine.webtransport;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.AbstractChannel;
import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelMetadata;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelConfig;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http3.Http3ErrorCode;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Future;
import io.sgs.wire.DatagramFrames;
import io.sgs.wire.DatagramPath;
import io.sgs.wire.Frames;
import io.sgs.wire.Opcodes;
import java.net.SocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * One WebTransport session, shown as a socket is: a byte stream, here with datagrams beside it.
 *
 * <p>Netty's own stream channel has no outbound buffer, by which a link tells that its peer is
 * behind. This channel has one, and a write stays in it until QUIC has taken all of it. QUIC takes
 * no more than its congestion window, so a slow peer's backlog stays where it is counted.
 *
 * <p>Closing a QUIC connection discards what is unacknowledged, which would lose a session's last
 * frames. So closing this channel ends the stream, and the connection closes once the peer has
 * ended its side too, or after a second. The event loop owns all state.
 */
// A failed write or close shows as the end of the connection, so their futures are not needed.
@SuppressWarnings("FutureReturnValueIgnored")
final class SessionChannel extends AbstractChannel implements DatagramPath {
  private static final ChannelMetadata METADATA = new ChannelMetadata(false);
  private static final long LINGER_MILLIS = 1000;

  /** A datagram starts with its session's id, divided by four, and its frame's opcode. */
  private static final int DATAGRAM_HEADER_BYTES = 2;

  /** A client sends from any thread, and what waits for a busy event loop must be bounded. */
  private static final int MAX_UNWRITTEN_DATAGRAMS = 1024;

  private final QuicChannel connection;
  private final QuicStreamChannel stream;
  private final int maxDatagramBytes;
  private final SocketAddress peer;
  private final StateRepeats repeats;
  private final ChannelConfig config =
      new DefaultChannelConfig(this) {
        @Override
        protected void autoReadCleared() {
          stream.config().setAutoRead(false);
        }
      };

  private final AtomicInteger unwrittenDatagrams = new AtomicInteger();

  private Frames.Handler receiver = (opcode, body) -> {};
  private boolean writing;
  private boolean peerEnded;
  private volatile boolean open = true;

  private SessionChannel(QuicStreamChannel stream, int maxDatagramBytes) {
    super(stream.parent());
    this.stream = stream;
    this.connection = stream.parent();
    this.maxDatagramBytes = maxDatagramBytes;
    this.peer = requireNonNull(connection.remoteSocketAddress());
    this.repeats = new StateRepeats(connection);
  }

  /**
   * Returns a registered channel, which {@code setUp} is given before anything is read.
   *
   * @param maxDatagramBytes 0 if the peer takes no datagrams
   */
  static SessionChannel over(
      QuicStreamChannel stream, int maxDatagramBytes, Consumer<Channel> setUp) {
    var session = new SessionChannel(stream, maxDatagramBytes);
    session.config.setAllocator(stream.alloc());
    stream.config().setAllowHalfClosure(true);
    stream.pipeline().addLast(session.new StreamReader());
    session.config.setAutoRead(false);
    stream.eventLoop().register(session);
    setUp.accept(session);
    session.config.setAutoRead(true);
    return session;
  }

  @Override
  public boolean fits(int bodyBytes) {
    return DATAGRAM_HEADER_BYTES + bodyBytes <= maxDatagramBytes;
  }

  @Override
  public void sendDatagram(int opcode, ByteBuf body) {
    if (!open || unwrittenDatagrams.get() >= MAX_UNWRITTEN_DATAGRAMS) {
      return;
    }
    ByteBuf datagram =
        alloc()
            .directBuffer(DATAGRAM_HEADER_BYTES + body.readableBytes())
            .writeByte(StreamPrefix.SESSION_ID)
            .writeByte(opcode)
            .writeBytes(body, body.readerIndex(), body.readableBytes());
    if (opcode == Opcodes.ROOM && body.getByte(body.readerIndex()) == DatagramFrames.ROOM_STATE) {
      repeats.consider(datagram);
    }
    if (eventLoop().inEventLoop()) {
      connection.writeAndFlush(datagram);
    } else {
      unwrittenDatagrams.incrementAndGet();
      connection.writeAndFlush(datagram).addListener(done -> unwrittenDatagrams.decrementAndGet());
    }
  }

  /** Sends a datagram with no frame. The peer's QUIC acknowledges it, and its client ignores it. */
  void keepAlive() {
    if (fits(0)) {
      connection.writeAndFlush(alloc().directBuffer(1).writeByte(StreamPrefix.SESSION_ID));
    }
  }

  @Override
  public void onDatagram(Frames.Handler newReceiver) {
    receiver = newReceiver;
  }

  /** Borrows a datagram of the connection's. */
  void received(ByteBuf datagram) {
    boolean isOurs = StreamPrefix.readNumber(datagram) == StreamPrefix.SESSION_ID;
    if (open && isOurs && datagram.isReadable()) {
      receiver.frame(datagram.readUnsignedByte(), datagram);
    }
  }

  @Override
  protected void doWrite(ChannelOutboundBuffer waiting) {
    while (!writing && open && waiting.current() instanceof ByteBuf bytes) {
      if (!bytes.isReadable()) {
        waiting.remove();
        continue;
      }
      ChannelFuture taken = stream.writeAndFlush(bytes.retainedDuplicate());
      if (taken.isSuccess()) {
        waiting.remove();
      } else {
        writing = true;
        taken.addListener(done -> eventLoop().execute(() -> written(waiting, done.isSuccess())));
      }
    }
  }

  private void written(ChannelOutboundBuffer waiting, boolean succeeded) {
    if (!succeeded) {
      connection.unsafe().close(connection.voidPromise());
    } else if (open) {
      writing = false;
      waiting.remove();
      unsafe().flush();
    }
  }

  @Override
  protected void doBeginRead() {
    stream.config().setAutoRead(true);
  }

  @Override
  protected void doClose() {
    open = false;
    // The rest is deferred, because QUIC may be in the middle of a read.
    eventLoop().execute(this::endStream);
  }

  private void endStream() {
    if (writing || !stream.isActive()) {
      closeConnection();
      return;
    }
    stream.config().setAutoRead(true);
    stream.shutdownOutput();
    Future<?> linger =
        eventLoop().schedule(this::closeConnection, LINGER_MILLIS, TimeUnit.MILLISECONDS);
    connection.closeFuture().addListener(closed -> linger.cancel(false));
    // The side that ends second cannot know that its own last frames have come, unless it is the
    // client, which has none that matter once the server has finished.
    if (peerEnded && stream.isLocalCreated()) {
      closeConnection();
    }
  }

  private void closeConnection() {
    connection.close(true, Http3ErrorCode.H3_NO_ERROR.code(), Unpooled.EMPTY_BUFFER);
  }

  @Override
  public ChannelConfig config() {
    return config;
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public boolean isActive() {
    return open;
  }

  @Override
  public ChannelMetadata metadata() {
    return METADATA;
  }

  @Override
  protected boolean isCompatible(EventLoop loop) {
    return loop.equals(stream.eventLoop());
  }

  @Override
  protected SocketAddress localAddress0() {
    return connection.parent().localAddress();
  }

  @Override
  protected SocketAddress remoteAddress0() {
    return peer;
  }

  @Override
  protected void doBind(SocketAddress local) {
    throw new UnsupportedOperationException("A session is already bound.");
  }

  @Override
  protected void doDisconnect() {
    doClose();
  }

  @Override
  protected AbstractUnsafe newUnsafe() {
    return new AbstractUnsafe() {
      @Override
      public void connect(SocketAddress remote, SocketAddress local, ChannelPromise promise) {
        promise.setFailure(new UnsupportedOperationException("A session is already connected."));
      }
    };
  }

  /** Passes the stream's events on to this channel's pipeline. */
  private final class StreamReader extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object bytes) {
      if (open) {
        pipeline().fireChannelRead(bytes);
      } else {
        ReferenceCountUtil.release(bytes);
      }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
      pipeline().fireChannelReadComplete();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
      if (!(event instanceof ChannelInputShutdownEvent)) {
        return;
      }
      peerEnded = true;
      if (!open) {
        eventLoop().execute(SessionChannel.this::closeConnection);
      } else if (stream.isLocalCreated()) {
        unsafe().close(voidPromise());
      } else {
        pipeline().fireUserEventTriggered(event); // The server's link may still have replies.
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      unsafe().close(voidPromise());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      // The peer has reset the stream, or begun it with the wrong prefix.
      unsafe().close(voidPromise());
    }
  }
}
