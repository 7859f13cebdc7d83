package io.sgs.perf.wire;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelFactory;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;

/** Netty's fastest transport for this machine: epoll where it loads, NIO elsewhere. */
public final class Sockets {
  public static final boolean EPOLL = Epoll.isAvailable();
  public static final ByteBufAllocator ALLOCATOR = PooledByteBufAllocator.DEFAULT;

  private Sockets() {}

  public static EventLoopGroup newLoops(int threads, String name) {
    return new MultiThreadIoEventLoopGroup(
        threads,
        new DefaultThreadFactory(name, true),
        EPOLL ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
  }

  public static ChannelFactory<SocketChannel> clients() {
    return EPOLL ? EpollSocketChannel::new : NioSocketChannel::new;
  }

  public static DatagramChannel newDatagramSocket() {
    return EPOLL ? new EpollDatagramChannel() : new NioDatagramChannel();
  }

  public static ChannelFactory<ServerSocketChannel> acceptors() {
    return EPOLL ? EpollServerSocketChannel::new : NioServerSocketChannel::new;
  }
}
