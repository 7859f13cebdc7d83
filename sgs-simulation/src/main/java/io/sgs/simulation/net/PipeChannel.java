package io.sgs.simulation.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.AbstractChannel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelId;
import io.netty.channel.ChannelMetadata;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelConfig;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import io.sgs.engine.runtime.Stage;
import io.sgs.simulation.time.Actor;
import io.sgs.simulation.time.SeededPlatform;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;

/**
 * The server's end of a {@link Connection}. Unlike Netty's embedded channel it shares its loop,
 * takes part of a write, and closes by halves. Its remote port is the connection's number.
 */
final class PipeChannel extends AbstractChannel implements DuplexChannel {
  private static final ChannelMetadata METADATA = new ChannelMetadata(false);

  private final ChannelConfig config = new DefaultChannelConfig(this);
  private final Connection connection;
  private final Pipe in;
  private final Pipe out;
  private final boolean readsOnAfterReset;
  private final Actor poller;
  private boolean open = true;
  private boolean inputShut;
  private boolean outputShut;
  private boolean awaitingRoom;

  /** With {@code readsOnAfterReset} it ignores a pause once the peer is gone, as epoll does. */
  PipeChannel(Connection connection, SeededPlatform platform, boolean readsOnAfterReset) {
    super(null, new Id(connection.number()));
    this.connection = connection;
    this.in = connection.toServer();
    this.out = connection.toClient();
    this.readsOnAfterReset = readsOnAfterReset;
    this.poller = platform.startStage("socket", this::poll);
    in.reader = poller;
    out.writer = poller;
  }

  private long poll() {
    if (awaitingRoom && (out.room() > 0 || out.isReset())) {
      awaitingRoom = false;
      unsafe().flush();
    }
    if (!open || inputShut || !(config.isAutoRead() || (readsOnAfterReset && out.isReset()))) {
      return Stage.IDLE;
    }
    byte[] piece = in.read();
    if (piece.length > 0) {
      pipeline()
          .fireChannelRead(alloc().buffer(piece.length).writeBytes(piece))
          .fireChannelReadComplete();
    } else if (in.isExhausted()) {
      endInput();
    }
    return in.nanosUntilNews();
  }

  private void endInput() {
    inputShut = true;
    if (in.isReset()) {
      out.reset();
      pipeline().fireExceptionCaught(new IOException("Connection reset"));
    }
    if (open) {
      pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
    }
  }

  @Override
  protected void doWrite(ChannelOutboundBuffer queue) throws IOException {
    while (queue.current() instanceof ByteBuf next) {
      if (next.isReadable() && out.isReset()) {
        throw new IOException("Broken pipe");
      }
      int count = Math.min(next.readableBytes(), out.room());
      if (count == 0 && next.isReadable()) {
        awaitingRoom = true;
        return;
      }
      out.write(ByteBufUtil.getBytes(next, next.readerIndex(), count));
      queue.removeBytes(count);
    }
  }

  @Override
  protected void doBeginRead() {
    poller.wake();
  }

  @Override
  protected void doShutdownOutput() {
    outputShut = true;
    out.end();
  }

  /** Closing over unread input resets the connection. */
  @Override
  protected void doClose() {
    open = false;
    poller.stop();
    if (in.hasBytesInFlight()) {
      connection.cut();
    }
    out.end();
  }

  @Override
  public ChannelFuture shutdownOutput() {
    return shutdownOutput(newPromise());
  }

  @Override
  public ChannelFuture shutdownOutput(ChannelPromise promise) {
    ((AbstractUnsafe) unsafe()).shutdownOutput(promise);
    return promise;
  }

  @Override
  public ChannelFuture shutdownInput() {
    return shutdownInput(newPromise());
  }

  @Override
  public ChannelFuture shutdownInput(ChannelPromise promise) {
    inputShut = true;
    return promise.setSuccess();
  }

  @Override
  public ChannelFuture shutdown() {
    return shutdown(newPromise());
  }

  @Override
  public ChannelFuture shutdown(ChannelPromise promise) {
    inputShut = true;
    return shutdownOutput(promise);
  }

  @Override
  public boolean isInputShutdown() {
    return inputShut;
  }

  @Override
  public boolean isOutputShutdown() {
    return outputShut;
  }

  @Override
  public boolean isShutdown() {
    return inputShut && outputShut;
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
  public ChannelConfig config() {
    return config;
  }

  @Override
  public ChannelMetadata metadata() {
    return METADATA;
  }

  @Override
  protected boolean isCompatible(EventLoop loop) {
    return loop instanceof SteppedLoop;
  }

  @Override
  protected SocketAddress localAddress0() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  @Override
  protected SocketAddress remoteAddress0() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), connection.number());
  }

  @Override
  protected void doBind(SocketAddress address) {
    throw new UnsupportedOperationException();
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
        throw new UnsupportedOperationException();
      }
    };
  }

  /** Netty's own ids are random, and ask the machine for its address. */
  private record Id(int number) implements ChannelId {
    @Override
    public String asShortText() {
      return Integer.toString(number);
    }

    @Override
    public String asLongText() {
      return asShortText();
    }

    @Override
    public int compareTo(ChannelId other) {
      return asLongText().compareTo(other.asLongText());
    }
  }
}
