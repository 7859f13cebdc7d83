package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.sgs.perf.wire.Sockets;
import java.io.ByteArrayInputStream;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A socket for each client, plain or under TLS. */
final class TcpTransport implements Transport {
  private final Endpoint endpoint;
  private final Dialer dialer;
  private final @Nullable SslContext tls;

  TcpTransport(Endpoint endpoint, Dialer dialer) {
    this.endpoint = endpoint;
    this.dialer = dialer;
    this.tls = endpoint.transport().equals(Endpoint.TLS) ? trusting(endpoint.certificate()) : null;
  }

  private static SslContext trusting(@Nullable String certificate) {
    SslContextBuilder builder = SslContextBuilder.forClient();
    if (certificate != null) {
      // Only the run's own server has this certificate's key, whatever address it listens on.
      builder
          .trustManager(new ByteArrayInputStream(certificate.getBytes(US_ASCII)))
          .endpointIdentificationAlgorithm(null);
    }
    try {
      return builder.build();
    } catch (SSLException e) {
      throw new IllegalStateException("TLS cannot be set up: " + e.getMessage(), e);
    }
  }

  @Override
  public Link connect(Client client, EventLoop loop) {
    var link = new TcpLink(client);
    Resumer resumer = client.resumer();
    int port =
        resumer == null
            ? dialer.firstPort(client.number())
            : dialer.nextPort(resumer.takeSuggestedPort());
    if (tls == null) {
      dialer.dial(link, client.number(), port, loop);
    } else {
      // Naming no peer keeps clients from resuming each other's sessions, which players cannot do.
      SslHandler handler =
          endpoint.certificate() == null
              ? tls.newHandler(Sockets.ALLOCATOR, endpoint.host(), port)
              : tls.newHandler(Sockets.ALLOCATOR);
      handler.setHandshakeTimeoutMillis(0);
      dialer.dial(link, client.number(), port, loop, handler);
    }
    return link;
  }

  @Override
  public void aimAt(List<Integer> ports) {
    dialer.aimAt(ports);
  }

  private static final class TcpLink extends Connection implements Link {
    private final Client client;

    TcpLink(Client client) {
      this.client = client;
    }

    @Override
    void connected() {
      client.linkOpened(this);
    }

    @Override
    public void write(ByteBuf frames) {
      send(frames);
    }

    @Override
    void read(Object message) {
      client.linkRead(this, (ByteBuf) message);
    }

    @Override
    void ended(String reason) {
      client.linkClosed(this, reason);
    }
  }
}
