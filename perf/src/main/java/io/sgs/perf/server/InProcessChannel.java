package io.sgs.perf.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.AbstractChannel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelId;
import io.netty.channel.ChannelMetadata;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelConfig;
import io.netty.channel.EventLoop;
import io.netty.channel.local.LocalAddress;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Link;
import java.net.SocketAddress;
import java.nio.channels.AlreadyConnectedException;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a connection without a socket. Netty's LocalChannel would take two channels
 * and two queues for each; this takes one small channel. Buffers cross as tasks, so neither end is
 * ever called from inside the other. The fields belong to the channel's loop.
 */
final class InProcessChannel extends AbstractChannel {
  private static final ChannelMetadata METADATA = new ChannelMetadata(false);
  private static final SocketAddress ADDRESS = new LocalAddress("in-process");

  private final ChannelConfig config = new DefaultChannelConfig(this);
  private final Client client;
  private final EventLoop clientLoop;
  private final ClientEnd clientEnd = new ClientEnd();

  /** What the client sent while the server was not reading. */
  private @Nullable ByteBuf unread;

  private volatile boolean open = true;

  InProcessChannel(Client client, EventLoop clientLoop) {
    super(null, new Id(client.number()));
    this.client = client;
    this.clientLoop = clientLoop;
  }

  Link clientEnd() {
    return clientEnd;
  }

  @Override
  protected void doRegister(ChannelPromise promise) {
    promise.setSuccess();
    clientLoop.execute(() -> client.linkOpened(clientEnd));
  }

  @Override
  protected void doWrite(ChannelOutboundBuffer queue) {
    for (Object message = queue.current(); message != null; message = queue.current()) {
      ByteBuf frames = ((ByteBuf) message).retain();
      clientLoop.execute(
          () -> {
            client.linkRead(clientEnd, frames);
            frames.release();
          });
      queue.remove();
    }
  }

  /** Takes {@code frames}. */
  private void receive(ByteBuf frames) {
    if (unread == null && open) {
      unread = frames;
    } else {
      if (unread != null) {
        unread.writeBytes(frames);
      }
      frames.release();
    }
    deliver();
  }

  private void deliver() {
    ByteBuf frames = unread;
    if (frames != null && config.isAutoRead()) {
      unread = null;
      pipeline().fireChannelRead(frames).fireChannelReadComplete();
    }
  }

  @Override
  protected void doBeginRead() {
    if (unread != null) {
      eventLoop().execute(this::deliver);
    }
  }

  @Override
  protected void doClose() {
    open = false;
    if (unread != null) {
      unread.release();
      unread = null;
    }
    clientLoop.execute(() -> client.linkClosed(clientEnd, "the server closed the connection"));
  }

  @Override
  protected void doDisconnect() {
    doClose();
  }

  @Override
  protected void doBind(SocketAddress address) {
    throw new UnsupportedOperationException("An in-process channel has no address.");
  }

  @Override
  protected AbstractUnsafe newUnsafe() {
    return new AbstractUnsafe() {
      @Override
      public void connect(SocketAddress remote, SocketAddress local, ChannelPromise promise) {
        promise.setFailure(new AlreadyConnectedException());
      }
    };
  }

  @Override
  protected boolean isCompatible(EventLoop loop) {
    return true;
  }

  @Override
  protected SocketAddress localAddress0() {
    return ADDRESS;
  }

  @Override
  protected SocketAddress remoteAddress0() {
    return ADDRESS;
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

  private final class ClientEnd implements Link {
    @Override
    public void write(ByteBuf frames) {
      eventLoop().execute(() -> receive(frames));
    }

    @Override
    public void close() {
      eventLoop().execute(() -> unsafe().close(unsafe().voidPromise()));
    }

    @Override
    public void reset() {
      close();
    }
  }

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
