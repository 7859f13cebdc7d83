package io.sgs.engine.net;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelConfig;
import io.netty.channel.FixedRecvByteBufAllocator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EventLoopsTest {
  private final Error fault = new InternalError("planted");

  private static NetServer newServer(Transport transport) {
    return new NetServer(EmbeddedPeer.options(transport), new EchoGateway());
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "NIO"})
  void aFaultAtEveryPollIsReportedAndTheServerStillCloses(Transport transport) throws Exception {
    var buffers =
        new FixedRecvByteBufAllocator(1) {
          @Override
          @SuppressWarnings("deprecation") // Netty's own signature
          public Handle newHandle() {
            return new MaxMessageHandle() {
              @Override
              public void reset(ChannelConfig config) {
                throw fault;
              }

              @Override
              public int guess() {
                return 1;
              }
            };
          }
        };
    try (var client = new Socket()) {
      NetServer server = newServer(transport);
      try (server) {
        client.connect(
            server.bind(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                (channel, context) -> channel.config().setRecvByteBufAllocator(buffers)));
        server.startAccepting();
        client.getOutputStream().write(1);
        assertThat(server.failure().get(Events.PATIENCE_SECONDS, SECONDS)).isSameAs(fault);
      }
      assertThat(server.eventLoops().isTerminated()).isTrue();
    }
  }

  @Test
  void anErrorInATaskIsReported() throws Exception {
    try (NetServer server = newServer(Transport.AUTO)) {
      server
          .eventLoops()
          .execute(
              () -> {
                throw fault;
              });
      assertThat(server.failure().get(Events.PATIENCE_SECONDS, SECONDS)).isSameAs(fault);
    }
  }
}
