package io.sgs.engine.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Delivery;
import io.sgs.engine.net.AddressLimit;
import io.sgs.engine.net.EchoGateway;
import io.sgs.engine.net.EmbeddedPeer;
import io.sgs.engine.net.FakeSession;
import io.sgs.engine.net.NetServer;
import io.sgs.engine.net.TransportType;
import io.sgs.protocol.SessionLink;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import javax.net.SocketFactory;
import org.junit.jupiter.api.Test;

/** The engine's outbox limits work only if a full socket shows through every layer above it. */
public class SlowReaderTest {
  public static final String OPEN_STREAM = WebPeers.request("POST /sgs/sse", WebPeers.LOGIN);

  private static final int MESSAGE_BYTES = 60_000;

  /** Far more than a kernel buffers. */
  private static final int MAX_MESSAGES = 1000;

  @Test
  void streamPushesBack() throws Exception {
    check(web -> web, SocketFactory.getDefault(), OPEN_STREAM);
  }

  @Test
  void webSocketPushesBack() throws Exception {
    String upgrade =
        WebPeers.request(
            "GET /sgs/ws",
            "",
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==");
    check(
        web -> web, SocketFactory.getDefault(), upgrade + "\u0082\u008c\0\0\0\0" + WebPeers.LOGIN);
  }

  public static void check(UnaryOperator<SessionProtocol> wrap, SocketFactory sockets, String login)
      throws Exception {
    var gateway = new EchoGateway();
    try (var net = new NetServer(EmbeddedPeer.options(TransportType.AUTO), gateway);
        var web =
            new WebProtocol(
                new WebOptions(
                    null, List.of(), List.of(), TrustedProxies.NONE, null, 1024, 65_536, 1),
                null,
                new AddressLimit(0))) {
      InetSocketAddress address =
          net.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), wrap.apply(web));
      net.startAccepting();
      try (Socket socket = sockets.createSocket(address.getAddress(), address.getPort())) {
        socket.getOutputStream().write(FakeSession.bytes(login));
        FakeSession session = gateway.nextSession();
        int sent =
            CompletableFuture.supplyAsync(() -> fill(session.link), session.link.executor()).get();
        assertThat(sent).isLessThan(MAX_MESSAGES);

        var rest =
            CompletableFuture.supplyAsync(
                () -> countToTheEnd(socket), task -> new Thread(task).start());
        session.events.expect("writable");
        session.later(SessionLink::loggedOut);
        assertThat(rest.get()).isGreaterThan((long) sent * MESSAGE_BYTES);
      }
    }
  }

  private static int fill(SessionLink link) {
    int sent = 0;
    for (; link.isWritable() && sent < MAX_MESSAGES; sent++) {
      link.message(new byte[MESSAGE_BYTES], Delivery.RELIABLE);
      link.flush();
    }
    assertThat(link.unsentBytes()).isPositive();
    return sent;
  }

  private static long countToTheEnd(Socket socket) {
    try {
      return socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
