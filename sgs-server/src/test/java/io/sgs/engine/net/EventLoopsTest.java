package io.sgs.engine.net;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import io.netty.channel.ChannelConfig;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class EventLoopsTest {
  private final Error fault = new InternalError("planted");

  private static NetServer newServer(TransportType transport) {
    return new NetServer(EmbeddedPeer.options(transport), new EchoGateway());
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "NIO"})
  void aFaultAtEveryPollIsReportedAndTheServerStillCloses(TransportType transport)
      throws Exception {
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

  static Stream<Named<BiConsumer<EventLoopGroup, Runnable>>> waysToRunATask() {
    return Stream.of(
        named("execute", EventLoopGroup::execute),
        named("schedule", (loops, task) -> ignore(loops.schedule(task, 1, NANOSECONDS))),
        named(
            "schedule a callable",
            (loops, task) -> ignore(loops.schedule(Executors.callable(task), 1, NANOSECONDS))),
        named(
            "at a fixed rate",
            (loops, task) -> ignore(loops.scheduleAtFixedRate(task, 0, 1, SECONDS))),
        named(
            "with a fixed delay",
            (loops, task) -> ignore(loops.scheduleWithFixedDelay(task, 0, 1, SECONDS))));
  }

  /** As the server does, which has nobody to wait for a timer. */
  private static void ignore(Future<?> unused) {}

  @ParameterizedTest
  @MethodSource("waysToRunATask")
  void anErrorInATaskIsReported(BiConsumer<EventLoopGroup, Runnable> way) throws Exception {
    try (NetServer server = newServer(TransportType.AUTO)) {
      way.accept(
          server.eventLoops(),
          () -> {
            throw fault;
          });
      assertThat(server.failure().get(Events.PATIENCE_SECONDS, SECONDS)).isSameAs(fault);
    }
  }
}
