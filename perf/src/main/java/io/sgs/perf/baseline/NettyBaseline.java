package io.sgs.perf.baseline;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.internal.PlatformDependent;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Sockets;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Bare Netty, as fast as we can make it: game code on the event loop, frames read in place from
 * pooled direct buffers, nothing held while idle, and one write per receiver for each pass of the
 * loop over its sockets.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
public final class NettyBaseline implements Baseline {
  private static final int MAX_UNSENT_BYTES = 8 << 20;

  /** With chunks of 512 KiB, as ours has: most of Netty's 4 MiB would count against it unused. */
  private static final ByteBufAllocator ALLOCATOR =
      new PooledByteBufAllocator(
          true, 0, Runtime.getRuntime().availableProcessors(), 8192, 6, 256, 64, false);

  private final Peer.World world;
  private final EventLoopGroup loops;
  private final List<Flusher> flushers = new ArrayList<>();
  private final int port;

  public NettyBaseline(Rules rules, InetSocketAddress address, int threads, int readBufferBytes) {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    world = new Peer.World(rules);
    loops = Sockets.newLoops(threads, "netty");
    for (EventExecutor loop : loops) {
      flushers.add(new Flusher((EventLoop) loop));
    }
    Channel listener =
        new ServerBootstrap()
            .group(Sockets.newLoops(1, "accept"), loops)
            .channelFactory(Sockets.acceptors())
            .option(ChannelOption.SO_BACKLOG, Integer.MAX_VALUE)
            .option(
                ChannelOption.RECVBUF_ALLOCATOR,
                new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(256))
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.ALLOCATOR, ALLOCATOR)
            .childOption(
                ChannelOption.RECVBUF_ALLOCATOR,
                new FixedRecvByteBufAllocator(readBufferBytes).maxMessagesPerRead(16))
            .childOption(
                ChannelOption.WRITE_BUFFER_WATER_MARK,
                new WriteBufferWaterMark(MAX_UNSENT_BYTES, MAX_UNSENT_BYTES))
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel.pipeline().addLast(new Reader(new NettyPeer(channel)));
                  }
                })
            .bind(address)
            .syncUninterruptibly()
            .channel();
    port = ((InetSocketAddress) listener.localAddress()).getPort();
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public int sessionCount() {
    return world.sessions().get();
  }

  public EventLoopGroup eventLoops() {
    return loops;
  }

  private void endBatch() {
    for (int i = 0; i < flushers.size(); i++) {
      flushers.get(i).wake();
    }
  }

  /** Writes for one loop's peers, as a task that runs after the loop's reads. */
  private static final class Flusher implements Runnable {
    private final EventLoop loop;
    private final Queue<NettyPeer> waiting = PlatformDependent.newMpscQueue();
    private final AtomicBoolean scheduled = new AtomicBoolean();

    Flusher(EventLoop loop) {
      this.loop = loop;
    }

    void wake() {
      if (!waiting.isEmpty() && !scheduled.get() && scheduled.compareAndSet(false, true)) {
        loop.execute(this);
      }
    }

    @Override
    public void run() {
      scheduled.set(false);
      for (NettyPeer peer = waiting.poll(); peer != null; peer = waiting.poll()) {
        peer.flush();
      }
    }
  }

  private final class NettyPeer extends Peer {
    private final Channel channel;
    private final Flusher flusher;

    NettyPeer(Channel channel) {
      super(world);
      this.channel = channel;
      this.flusher =
          flushers.stream().filter(each -> each.loop.equals(channel.eventLoop())).findAny().get();
    }

    @Override
    ByteBuf newBuffer() {
      return ALLOCATOR.directBuffer(1024);
    }

    @Override
    void flushLater() {
      flusher.waiting.add(this);
    }

    void flush() {
      ByteBuf frames = takeUnsent();
      if (frames != null) {
        channel.writeAndFlush(frames, channel.voidPromise());
      }
    }

    @Override
    public void close() {
      flusher.loop.execute(
          () -> {
            flush();
            channel.close();
          });
    }

    @Override
    public Future<?> every(long delayMillis, long periodMillis, Runnable action) {
      Runnable batch =
          () -> {
            action.run();
            endBatch();
          };
      return flusher.loop.scheduleAtFixedRate(
          batch, delayMillis, periodMillis, TimeUnit.MILLISECONDS);
    }
  }

  private final class Reader extends ChannelInboundHandlerAdapter {
    private final Peer peer;
    private @Nullable ByteBuf partial;

    Reader(Peer peer) {
      this.peer = peer;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      var in = (ByteBuf) message;
      try {
        partial = Frames.split(partial, in, peer);
      } finally {
        in.release();
      }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      endBatch();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
      peer.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      if (partial != null) {
        partial.release();
      }
      peer.closed();
      endBatch();
    }
  }
}
