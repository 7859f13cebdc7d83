package io.sgs.client.simple;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import io.sgs.wire.NodeAddresses;
import io.sgs.wire.client.WebTransportDialer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What lies between a socket and the frames: nothing, TLS, a WebSocket, both, or WebTransport.
 *
 * @param dialer null unless it is WebTransport
 * @param path null unless it is a WebSocket
 */
record Transport(
    String name,
    @Nullable SslContext tls,
    @Nullable String path,
    @Nullable WebTransportDialer dialer,
    int connectTimeoutMillis) {
  /**
   * Trusted certificates by their file's contents. Clients share them, as each is slow to build.
   */
  private static final Map<ByteBuffer, SslContext> CONTEXTS = new ConcurrentHashMap<>();

  private static final Map<ByteBuffer, WebTransportDialer> DIALERS = new ConcurrentHashMap<>();

  private static final String WEB_TRANSPORT = "webtransport";
  private static final int MAX_CONTEXTS = 16;
  private static final String SERVERS_PATH = "/sgs/ws";

  static Transport of(Properties props, int connectTimeoutMillis) {
    String name = props.getProperty("transport", "tcp").strip().toLowerCase(Locale.ROOT);
    if (!List.of("tcp", "tls", "ws", "wss", WEB_TRANSPORT).contains(name)) {
      throw new IllegalArgumentException(
          "The property transport is \"%s\". Set it to tcp, tls, ws, wss or webtransport."
              .formatted(name));
    }
    String trust = props.getProperty("trust", "").strip();
    if (name.equals(WEB_TRANSPORT)) {
      WebTransportDialer dialer = trusting(trust, DIALERS, Transport::newDialer);
      return new Transport(name, null, null, dialer, connectTimeoutMillis);
    }
    boolean secure = name.equals("tls") || name.equals("wss");
    if (!secure && !trust.isEmpty()) {
      throw new IllegalArgumentException(
          "The property trust is set, but %s is not encrypted. Set transport to tls or wss."
              .formatted(name));
    }
    String path = props.getProperty("path", SERVERS_PATH).strip();
    if (!path.matches("/[\\w/.~%?=&-]*") || path.matches(".*%(?!\\p{XDigit}{2}).*")) {
      throw new IllegalArgumentException(
          "The property path is \"%s\". Set it to one such as /sgs/ws.".formatted(path));
    }
    return new Transport(
        name,
        secure ? trusting(trust, CONTEXTS, Transport::newContext) : null,
        name.startsWith("ws") ? path : null,
        null,
        connectTimeoutMillis);
  }

  /** WebTransport goes over UDP, straight to a host and a port, so no proxy can map its path. */
  boolean takesPaths() {
    return dialer == null;
  }

  /** Where to connect for a node that a server named. The program's own path plays no part. */
  Endpoint endpointOf(InetSocketAddress node) {
    String prefix = NodeAddresses.pathOf(node).replaceFirst("/$", "");
    return new Endpoint(
        NodeAddresses.hostOf(node), node.getPort(), path == null ? null : prefix + SERVERS_PATH);
  }

  Transport to(Endpoint server) {
    return new Transport(name, tls, server.path(), dialer, connectTimeoutMillis);
  }

  /** Makes something that trusts the certificates in a PEM file, or the JDK's if it is empty. */
  private interface Trusting<T> {
    T make(byte[] pem) throws IOException;
  }

  private static SslContext newContext(byte[] pem) throws IOException {
    SslContextBuilder builder =
        SslContextBuilder.forClient().endpointIdentificationAlgorithm("HTTPS");
    return (pem.length == 0 ? builder : builder.trustManager(new ByteArrayInputStream(pem)))
        .build();
  }

  private static WebTransportDialer newDialer(byte[] pem) throws IOException {
    return ServiceLoader.load(WebTransportDialer.Provider.class, Transport.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "The property transport is webtransport, and io.sgs:sgs-webtransport is not on the class path. Add it."))
        .trusting(pem);
  }

  private static <T> T trusting(String file, Map<ByteBuffer, T> made, Trusting<T> maker) {
    try {
      byte[] pem = file.isEmpty() ? new byte[0] : Files.readAllBytes(Path.of(file));
      if (pem.length == 0 && !file.isEmpty()) {
        throw new IOException("The file is empty.");
      }
      T context = made.get(ByteBuffer.wrap(pem));
      if (context == null) {
        context = maker.make(pem);
        if (made.size() >= MAX_CONTEXTS) {
          made.clear();
        }
        made.put(ByteBuffer.wrap(pem), context);
      }
      return context;
    } catch (IOException | IllegalArgumentException unusable) {
      throw new IllegalArgumentException(
          "The property trust is \"%s\", which cannot be used (%s). Set it to a PEM file of certificates."
              .formatted(file, unusable),
          unusable);
    }
  }

  /** Loop only. Puts its handlers first in a connected socket's pipeline, and shakes hands. */
  void open(Channel socket, InetSocketAddress server, Promise<Channel> opened) {
    if (tls == null && path == null) {
      opened.trySuccess(socket);
      return;
    }
    limitHandshake(socket.eventLoop(), opened);
    if (tls == null) {
      upgrade(socket, server, opened);
      return;
    }
    SslHandler handler = tls.newHandler(socket.alloc(), server.getHostString(), server.getPort());
    handler.setHandshakeTimeoutMillis(0);
    handler
        .handshakeFuture()
        .addListener(
            done -> {
              if (done.isSuccess()) {
                upgrade(socket, server, opened);
              } else if (!(done.cause() instanceof ClosedChannelException)) {
                opened.tryFailure(done.cause());
              }
            });
    socket.pipeline().addFirst(handler);
  }

  /** Fails {@code opened} if the handshakes take too long. */
  void limitHandshake(EventLoop loop, Promise<Channel> opened) {
    if (connectTimeoutMillis > 0) {
      String late = "no %s handshake came within %d ms.".formatted(name, connectTimeoutMillis);
      Future<?> timer =
          loop.schedule(
              () -> opened.tryFailure(new IOException(late)),
              connectTimeoutMillis,
              TimeUnit.MILLISECONDS);
      opened.addListener(done -> timer.cancel(false));
    }
  }

  private void upgrade(Channel socket, InetSocketAddress server, Promise<Channel> opened) {
    if (path == null) {
      opened.trySuccess(socket);
      return;
    }
    try {
      URI origin = new URI(name, null, server.getHostString(), server.getPort(), null, null, null);
      WebSocketStream.open(socket, new URI(origin + path), opened);
    } catch (URISyntaxException badHost) {
      opened.tryFailure(badHost);
    }
  }
}
