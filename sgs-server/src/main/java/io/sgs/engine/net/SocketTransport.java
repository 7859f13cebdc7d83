package io.sgs.engine.net;

import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelOption;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jdk.net.ExtendedSocketOptions;

/**
 * Hides everything that differs between epoll and NIO.
 *
 * <p>The kernel finds dead peers, so that an idle connection costs us no work. Keep-alive probes
 * stop while data is unacknowledged, and the user timeout starts only then. A write just before the
 * probes would have given up makes the two run one after the other, so each gets half of the time.
 */
final class SocketTransport {
  private static final int PROBES = 3;

  /**
   * Without this limit, the kernel takes megabytes outside any budget for each client that does not
   * read.
   */
  private static final long MAX_UNSENT_BYTES = 128 << 10;

  private static final int MAX_KEEP_ALIVE_SECONDS = 32_767;
  private static final ChannelOption<Integer> NIO_IDLE =
      NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE);
  private static final ChannelOption<Integer> NIO_INTERVAL =
      NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPINTERVAL);
  private static final ChannelOption<Integer> NIO_COUNT =
      NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPCOUNT);

  private final boolean epoll;
  private final int silenceSeconds;

  SocketTransport(TransportType transport, Duration deadPeerTimeout) {
    epoll = transport != TransportType.NIO && Epoll.isAvailable();
    if (transport == TransportType.EPOLL && !epoll) {
      throw new IllegalArgumentException(
          "The epoll transport does not load here (%s). Choose the transport auto or nio."
              .formatted(Epoll.unavailabilityCause()));
    }
    long half = deadPeerTimeout.toSeconds() / 2;
    silenceSeconds = (int) Math.max(PROBES + 1, Math.min(half, MAX_KEEP_ALIVE_SECONDS));
  }

  IoHandlerFactory ioHandlers() {
    return epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
  }

  ServerChannel newListener() {
    return epoll ? new EpollServerSocketChannel() : new NioServerSocketChannel();
  }

  /** Returns one socket, or on epoll {@code most} that the kernel spreads one port's peers over. */
  List<DatagramChannel> newDatagramSockets(int most) {
    if (!epoll) {
      return List.of(new NioDatagramChannel());
    }
    List<DatagramChannel> group = new ArrayList<>();
    while (group.size() < most) {
      var socket = new EpollDatagramChannel();
      socket.config().setReusePort(true);
      group.add(socket);
    }
    return group;
  }

  /** Sets a connection's socket options, and skips any that the platform lacks. */
  void configure(ChannelConfig socket) {
    int intervalSeconds = Math.max(1, silenceSeconds / 8);
    int idleSeconds = silenceSeconds - PROBES * intervalSeconds;
    socket.setOption(ChannelOption.TCP_NODELAY, true);
    socket.setOption(epoll ? EpollChannelOption.TCP_KEEPIDLE : NIO_IDLE, idleSeconds);
    socket.setOption(epoll ? EpollChannelOption.TCP_KEEPINTVL : NIO_INTERVAL, intervalSeconds);
    socket.setOption(epoll ? EpollChannelOption.TCP_KEEPCNT : NIO_COUNT, PROBES);
    socket.setOption(ChannelOption.SO_KEEPALIVE, true);
    if (epoll) {
      socket.setOption(EpollChannelOption.TCP_USER_TIMEOUT, silenceSeconds * 1000);
      socket.setOption(EpollChannelOption.TCP_NOTSENT_LOWAT, MAX_UNSENT_BYTES);
    }
  }
}
