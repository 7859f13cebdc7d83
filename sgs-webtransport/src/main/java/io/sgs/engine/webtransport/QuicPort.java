package io.sgs.engine.webtransport;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.socket.DatagramChannel;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicCodecDispatcher;
import io.netty.handler.codec.quic.QuicConnectionIdGenerator;
import io.sgs.engine.boot.WebTransportModule;
import io.sgs.engine.net.Certificates.Identity;
import io.sgs.engine.net.RemoteAddress;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.Supplier;

/**
 * The server's UDP port. Under epoll each event loop has a socket on it, and the kernel keeps each
 * peer to one of them. A peer whose address changes is passed back to its loop by connection id.
 */
final class QuicPort implements WebTransportModule.Port {
  /** Routers forget a UDP flow after as little as 30 s of silence, and so do browsers. */
  private static final Duration LONGEST_KEEP_ALIVE = Duration.ofSeconds(10);

  private static final int SOCKET_BUFFER_BYTES = 4 << 20;
  private static final int PACKETS_PER_TURN = 64;

  private final WebTransportModule.Parts parts;
  private final QuicCertificate certificate;
  private final RetryTokens tokens;
  private final SessionProtocol protocol;
  private final Duration keepAlive;
  private final int number;
  private final String path;

  QuicPort(WebTransportModule.Parts parts) throws IOException {
    this.parts = parts;
    Supplier<Identity> identity = parts.identity();
    certificate =
        new QuicCertificate(
            identity == null ? new DevCertificate(InstantSource.system()) : identity);
    tokens = new RetryTokens(new SecureRandom(), System::nanoTime, parts.net()::mayAccept);
    Duration third = parts.deadPeerTimeout().dividedBy(3);
    Duration interval = third.compareTo(LONGEST_KEEP_ALIVE) < 0 ? third : LONGEST_KEEP_ALIVE;
    keepAlive = interval;
    var policy = new RequestPolicy(parts.origins(), parts.web().getPort(), parts.advertised());
    path = policy.ownPath();
    protocol =
        parts
            .guard()
            .apply(
                (channel, context) ->
                    new AcceptedConnection((QuicChannel) channel, context, policy, interval)
                        .start());
    number = freePort();
    bind();
  }

  /**
   * Sockets that share a port would also share it with another server, so one that cannot tries.
   */
  private int freePort() throws IOException {
    if (parts.port() != 0) {
      return tryPort(parts.port());
    }
    try {
      return tryPort(parts.web().getPort());
    } catch (IOException taken) {
      return tryPort(0);
    }
  }

  private int tryPort(int port) throws IOException {
    try (var probe = new DatagramSocket(port, parts.web().getAddress())) {
      return probe.getLocalPort();
    }
  }

  private void bind() throws IOException {
    var dispatcher =
        new QuicCodecDispatcher() {
          @Override
          protected void initChannel(Channel socket, int idBytes, QuicConnectionIdGenerator ids) {
            socket.pipeline().addLast(newCodec(socket.alloc(), idBytes, ids));
          }
        };
    var filter = new PacketFilter();
    var address = new InetSocketAddress(parts.web().getAddress(), number);
    for (DatagramChannel socket : parts.net().newDatagramSockets()) {
      socket
          .config()
          .setReceiveBufferSize(SOCKET_BUFFER_BYTES)
          .setRecvByteBufAllocator(
              new FixedRecvByteBufAllocator(QuicSettings.MAX_PACKET_BYTES)
                  .maxMessagesPerRead(PACKETS_PER_TURN));
      // One socket at a time, because the dispatcher numbers them as they are added.
      socket.pipeline().addLast(filter, dispatcher);
      Throwable failure = socket.bind(address).awaitUninterruptibly().cause();
      if (failure != null) {
        throw new IOException(failure.getMessage(), failure);
      }
    }
  }

  private ChannelHandler newCodec(
      ByteBufAllocator buffers, int idBytes, QuicConnectionIdGenerator ids) {
    // The idle timer starts again at the first unanswered keep-alive, so the two make the timeout.
    Duration idle = parts.deadPeerTimeout().minus(keepAlive);
    return QuicSettings.configure(Http3.newQuicServerCodecBuilder(), idle)
        .initialMaxStreamsBidirectional(QuicSettings.STREAMS)
        .localConnectionIdLength(idBytes)
        .connectionIdAddressGenerator(ids)
        .tokenHandler(tokens)
        .sslEngineProvider(connection -> certificate.current().context().newEngine(buffers))
        .option(ChannelOption.ALLOCATOR, buffers)
        .streamOption(ChannelOption.ALLOCATOR, buffers)
        .handler(
            new ChannelInitializer<QuicChannel>() {
              @Override
              protected void initChannel(QuicChannel connection) {
                var client = (InetSocketAddress) requireNonNull(connection.remoteSocketAddress());
                RemoteAddress.set(connection, client);
                parts.net().accept(connection, protocol);
              }
            })
        .build();
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public String offer() {
    String pin = certificate.current().pin();
    return "{\"port\":"
        + number
        + (path.equals(QuicSettings.PATH) ? "" : ",\"path\":\"" + path + "\"")
        + (pin == null ? "" : ",\"certificateHash\":\"" + pin + "\"")
        + "}";
  }
}
