package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollChannelOption;
import io.sgs.perf.wire.Sockets;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Opens sockets to one host, spread over its nodes and over source addresses. */
public final class Dialer {
  /** Linux searches slowly for a free port once half of its default range is in use. */
  public static final int CLIENTS_PER_LOOPBACK_ADDRESS = 10_000;

  static final int MAX_UNSENT_BYTES = 4 << 20;
  private static final WriteBufferWaterMark UNSENT_LIMIT =
      new WriteBufferWaterMark(MAX_UNSENT_BYTES, MAX_UNSENT_BYTES);
  private static final RecvByteBufAllocator READS = new FixedRecvByteBufAllocator(16 << 10);

  private final InetAddress host;
  private final String hostHeader;
  private final List<InetAddress> sources;
  private volatile List<Integer> ports;

  /** With no {@code sources}, a loopback server is reached from as many addresses as it takes. */
  Dialer(Endpoint endpoint, List<InetAddress> sources) {
    var server = new InetSocketAddress(endpoint.host(), endpoint.ports().get(0));
    this.hostHeader = "Host: " + HostAndPort.fromParts(endpoint.host(), server.getPort()) + "\r\n";
    this.sources = sources;
    if (server.isUnresolved()) {
      throw new IllegalArgumentException("The host " + endpoint.host() + " is unknown.");
    }
    this.host = server.getAddress();
    this.ports = endpoint.ports();
  }

  /** Whether clients of this server get source addresses without being given any. */
  public static boolean spreadsByItself(InetAddress server) {
    return Sockets.EPOLL && server instanceof Inet4Address && server.isLoopbackAddress();
  }

  void aimAt(List<Integer> newPorts) {
    ports = newPorts;
  }

  /** Neighbours, who share channels, get different nodes. */
  int firstPort(int number) {
    List<Integer> known = ports;
    return known.get(Math.floorMod(number, known.size()));
  }

  /** For a client that lost its link: the port that it was told of if that is a node's, or any. */
  int nextPort(int suggested) {
    List<Integer> known = ports;
    return known.contains(suggested)
        ? suggested
        : known.get(ThreadLocalRandom.current().nextInt(known.size()));
  }

  /** Connects for the client of that number, with {@code codecs} ahead of the connection. */
  void dial(Connection connection, int number, EventLoop loop, ChannelHandler... codecs) {
    dial(connection, number, firstPort(number), loop, codecs);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure shows when it connects.
  void dial(Connection connection, int number, int port, EventLoop loop, ChannelHandler... codecs) {
    Channel channel = connection.channel;
    channel
        .config()
        .setConnectTimeoutMillis(0)
        .setAllocator(Sockets.ALLOCATOR)
        .setRecvByteBufAllocator(READS)
        .setWriteBufferWaterMark(UNSENT_LIMIT)
        .setOption(ChannelOption.TCP_NODELAY, true);
    InetSocketAddress source = sourceOf(number);
    if (source != null && Sockets.EPOLL) {
      channel.config().setOption(EpollChannelOption.IP_BIND_ADDRESS_NO_PORT, true);
    }
    channel.pipeline().addLast(codecs).addLast(connection);
    loop.register(channel);
    loop.execute(() -> connection.connect(new InetSocketAddress(host, port), source));
  }

  /** An HTTP request with no body. Each of {@code headers} ends its line. */
  ByteBuf get(String path, String headers) {
    return ByteBufUtil.writeAscii(
        Sockets.ALLOCATOR, "GET " + path + " HTTP/1.1\r\n" + hostHeader + headers + "\r\n");
  }

  /** As {@link #get}, and takes {@code body}. */
  ByteBuf post(String path, String headers, ByteBuf body) {
    int length = body.readableBytes();
    String head =
        "POST "
            + path
            + " HTTP/1.1\r\n"
            + hostHeader
            + headers
            + "Content-Length: "
            + length
            + "\r\n\r\n";
    ByteBuf request = Sockets.ALLOCATOR.directBuffer(head.length() + length);
    request.writeCharSequence(head, US_ASCII);
    request.writeBytes(body, body.readerIndex(), length);
    body.release();
    return request;
  }

  private @Nullable InetSocketAddress sourceOf(int number) {
    if (!sources.isEmpty()) {
      // Scattered, because a shard's numbers may all be equal modulo the count of sources.
      int scattered = (number * 0x9E3779B9) >>> 8;
      return new InetSocketAddress(sources.get(scattered % sources.size()), 0);
    }
    return spreadsByItself(host) ? loopbackSource(number) : null;
  }

  /** The loopback address that a client connects from, or null if it takes the default. */
  public static @Nullable InetSocketAddress loopbackSource(int number) {
    int block = number / CLIENTS_PER_LOOPBACK_ADDRESS;
    if (block == 0) {
      return null;
    }
    return new InetSocketAddress(InetAddresses.fromInteger(0x7F000001 + block), 0);
  }
}
