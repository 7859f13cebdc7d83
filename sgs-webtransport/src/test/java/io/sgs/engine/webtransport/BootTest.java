package io.sgs.engine.webtransport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.sgs.engine.boot.Development;
import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.web.DevRoutes;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.URI;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class BootTest extends ServerFixture {
  private static String fetch(Node node, String path) throws IOException {
    try (var in = URI.create("http://127.0.0.1:" + node.webPort() + path).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Test
  void whatThePortNeedsIsNamed() throws IOException {
    try (var taken = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      settings.setProperty("sgs.webtransport.port", Integer.toString(taken.getLocalPort()));
      assertThatThrownBy(this::server).hasMessageContaining("Cannot listen on UDP port");
    }
    settings.remove("sgs.tls.certificate");
    assertThatThrownBy(this::server)
        .hasMessageContaining("sgs.webtransport.port is set, but sgs.tls.certificate is not set");
    settings.remove("sgs.web.port");
    assertThatThrownBy(this::server).hasMessageContaining("Set sgs.web.port.");
  }

  @Test
  void aServerWithoutThePortOffersNothing() throws IOException {
    settings.remove("sgs.webtransport.port");
    settings.remove("sgs.tls.certificate");
    assertThat(fetch(server(), "/sgs/webtransport")).isEqualTo("null");
    assertThat(fetch(server(), "/sgs/home.js")).contains("homeOffer = null;");
  }

  @Test
  void developmentMakesACertificateAndOffersItsHash() throws IOException {
    settings.remove("sgs.tls.certificate");
    DevRoutes routes =
        new DevRoutes() {
          @Override
          public FullHttpResponse serve(
              HttpMethod method, String name, Function<String, @Nullable String> parameters) {
            throw new AssertionError(name);
          }

          @Override
          public boolean hasGame() {
            return true;
          }
        };
    var development = new Development(Clock.SYSTEM, (what, cause) -> {}, routes, node -> {});
    try (Node node = Node.startInDevelopment(Config.of(settings), development)) {
      String offer = fetch(node, "/sgs/webtransport");
      assertThat(offer)
          .matches("\\{\"port\":" + node.webTransportPort() + ",\"certificateHash\":\".{44}\"}");
      assertThat(fetch(node, "/sgs/home.js")).contains(offer);
    }
  }

  @Test
  void aRenewedCertificateServesNewConnectionsAndLeavesOpenOnes() throws Exception {
    RawClient ann = connect().logIn("ann");
    int port = server().webTransportPort();
    assertThatThrownBy(() -> RawClient.connect("another.example", port, certificate))
        .isInstanceOf(IOException.class);
    String offer = fetch(server(), "/sgs/webtransport");
    String old = certificate;
    certificate = renewCertificate();
    while (fetch(server(), "/sgs/webtransport").equals(offer)) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }

    connect().logIn("bob");
    assertThatThrownBy(() -> RawClient.connect("localhost", port, old))
        .isInstanceOf(IOException.class);
    ann.send("still here");
    assertThat(ann.next()).isEqualTo("stream 30 still here");
  }
}
