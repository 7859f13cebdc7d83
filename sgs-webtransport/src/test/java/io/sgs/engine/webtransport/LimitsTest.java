package io.sgs.engine.webtransport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ClientConnectionHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LimitsTest extends ServerFixture {
  @Test
  void aSessionThatNeverLogsInIsClosed() throws Exception {
    settings.setProperty("sgs.login.timeout", "1s");
    RawClient silent = connect();
    assertThat(silent.next()).isEqualTo(RawClient.END);
  }

  @Test
  void aClientHasNoCreditForAThirdStream() throws Exception {
    RawClient ann = connect().logIn("ann");
    var third = ann.connection().createStream(QuicStreamType.BIDIRECTIONAL, null).await();
    assertThat(third.cause()).hasMessageContaining("STREAM_LIMIT");
  }

  @Test
  void aConnectionThatOpensNoSessionIsClosedAfterItsAddressWasChecked() throws Exception {
    settings.setProperty("sgs.login.timeout", "1s");
    var address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), server().webTransportPort());
    QuicSslContext tls =
        QuicSslContextBuilder.forClient()
            .applicationProtocols("h3")
            .endpointIdentificationAlgorithm(null)
            .trustManager(folder.resolve("server.pem").toFile())
            .build();
    var firstFlags = new CompletableFuture<Byte>();
    var socket = new NioDatagramChannel();
    socket
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext ctx, Object packet) {
                firstFlags.complete(((DatagramPacket) packet).content().getByte(0));
                ctx.fireChannelRead(packet);
              }
            },
            QuicSettings.configure(Http3.newQuicClientCodecBuilder(), Duration.ofMinutes(5))
                .sslContext(tls)
                .build());
    RawClient.LOOPS.register(socket).sync();
    try {
      socket.connect(address).sync();
      QuicChannel connection =
          QuicChannel.newBootstrap(socket)
              .handler(new Http3ClientConnectionHandler())
              .remoteAddress(address)
              .connect()
              .get();
      assertThat(firstFlags.get() & 0xb0).as("the bits of a Retry packet").isEqualTo(0xb0);
      connection.closeFuture().sync();
    } finally {
      socket.close().sync();
    }
  }

  @Test
  void anAddressHasOneAllowanceForTcpAndQuic() throws Exception {
    settings.setProperty("sgs.net.connections.per.address", "1");
    connect().logIn("ann");
    assertThatThrownBy(this::connect).hasStackTraceContaining("too many");
  }

  @Test
  void aFullServerRefusesTheSessionBeforeAClientGivesUpItsOtherLink() throws Exception {
    settings.setProperty("sgs.net.connections.max", "1");
    connect().logIn("ann");
    assertThatThrownBy(this::connect).hasStackTraceContaining("is full");
  }

  @Test
  void anIdlePlayerOutlivesOneThatHasVanished() throws Exception {
    settings.setProperty("sgs.net.dead.peer.timeout", "3s");
    RawClient idle = connect().logIn("idle");
    RawClient gone = connect().logIn("gone");
    gone.vanish();
    while (server().sessionCount() == 2) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    idle.send("here");
    assertThat(idle.next()).isEqualTo("stream 30 here");
    assertThat(server().sessionCount()).isEqualTo(1);
  }
}
