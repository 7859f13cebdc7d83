package io.sgs.perf.generator;

import com.google.common.net.InetAddresses;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.socket.SocketChannel;
import io.sgs.perf.wire.Sockets;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plain sockets, spread over source addresses. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
public final class TcpTransport implements Transport {
  /** Linux searches slowly for a free port once half of its default range is in use. */
  public static final int CLIENTS_PER_LOOPBACK_ADDRESS = 10_000;

  private static final int MAX_UNSENT_BYTES = 4 << 20;
  private static final WriteBufferWaterMark UNSENT_LIMIT =
      new WriteBufferWaterMark(MAX_UNSENT_BYTES, MAX_UNSENT_BYTES);
  private static final RecvByteBufAllocator READS = new FixedRecvByteBufAllocator(16 << 10);

  private final InetSocketAddress server;
  private final List<InetAddress> sources;

  /** With no {@code sources}, a loopback server is reached from as many addresses as it takes. */
  public TcpTransport(Endpoint endpoint, List<InetAddress> sources) {
    this.server = new InetSocketAddress(endpoint.host(), endpoint.port());
    this.sources = sources;
    if (server.isUnresolved()) {
      throw new IllegalArgumentException("The host " + endpoint.host() + " is unknown.");
    }
  }

  /** Whether clients of this server get source addresses without being given any. */
  public static boolean spreadsByItself(InetAddress server) {
    return Sockets.EPOLL && server instanceof Inet4Address && server.isLoopbackAddress();
  }

  @Override
  public Link connect(Client client, EventLoop loop) {
    SocketChannel channel = Sockets.clients().newChannel();
    channel
        .config()
        .setTcpNoDelay(true)
        .setConnectTimeoutMillis(0)
        .setAllocator(Sockets.ALLOCATOR)
        .setRecvByteBufAllocator(READS)
        .setWriteBufferWaterMark(UNSENT_LIMIT);
    InetSocketAddress source = sourceOf(client.number());
    if (source != null && Sockets.EPOLL) {
      channel.config().setOption(EpollChannelOption.IP_BIND_ADDRESS_NO_PORT, true);
    }
    var link = new TcpLink(client, channel);
    channel.pipeline().addLast(link);
    loop.register(channel);
    loop.execute(() -> link.open(server, source));
    return link;
  }

  private @Nullable InetSocketAddress sourceOf(int number) {
    if (!sources.isEmpty()) {
      // Scattered, because a lane's numbers may all be equal modulo the count of sources.
      int scattered = (number * 0x9E3779B9) >>> 8;
      return new InetSocketAddress(sources.get(scattered % sources.size()), 0);
    }
    int block = number / CLIENTS_PER_LOOPBACK_ADDRESS;
    if (block == 0 || !spreadsByItself(server.getAddress())) {
      return null;
    }
    return new InetSocketAddress(InetAddresses.fromInteger(0x7F000001 + block), 0);
  }

  private static final class TcpLink extends ChannelInboundHandlerAdapter implements Link {
    private final Client client;
    private final Channel channel;
    private String closeReason = "the server closed the connection";

    TcpLink(Client client, Channel channel) {
      this.client = client;
      this.channel = channel;
    }

    void open(InetSocketAddress server, @Nullable InetSocketAddress source) {
      channel
          .connect(server, source)
          .addListener(
              connecting -> {
                if (connecting.isSuccess()) {
                  client.linkOpened(this);
                } else {
                  channel.close();
                  client.linkClosed(this, "cannot connect: " + connecting.cause().getMessage());
                }
              });
    }

    @Override
    public void write(ByteBuf frames) {
      channel.writeAndFlush(frames, channel.voidPromise());
    }

    @Override
    public void close() {
      channel.eventLoop().execute(channel::close);
    }

    @Override
    public void reset() {
      if (channel.isOpen()) {
        channel.config().setOption(ChannelOption.SO_LINGER, 0);
        close();
      }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      var bytes = (ByteBuf) message;
      try {
        client.linkRead(this, bytes);
      } finally {
        bytes.release();
      }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
      if (!channel.isWritable()) {
        closeReason = "the server left over 4 MiB unread; lower --rate, --in-flight or --size";
        reset();
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      client.linkClosed(this, closeReason);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      closeReason = "the connection broke: " + cause.getMessage();
      close();
    }
  }
}
