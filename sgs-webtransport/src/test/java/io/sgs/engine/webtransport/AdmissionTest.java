package io.sgs.engine.webtransport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3Headers;
import io.sgs.engine.config.NodeUrl;
import io.sgs.engine.web.Origins;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** What is decided before a connection has a session. */
class AdmissionTest {
  private static final InetSocketAddress CLIENT = address("192.0.2.1", 5000);

  private final AtomicLong nanos = new AtomicLong(-7);
  private final AtomicBoolean hasRoom = new AtomicBoolean(true);
  private final RetryTokens tokens = new RetryTokens(new SecureRandom(), nanos::get, hasRoom::get);

  private static InetSocketAddress address(String ip, int port) {
    return new InetSocketAddress(InetAddresses.forString(ip), port);
  }

  private ByteBuf newToken() {
    ByteBuf token = Unpooled.wrappedBuffer(new byte[tokens.maxTokenLength()]).clear();
    tokens.writeToken(token, Unpooled.wrappedBuffer("the id".getBytes(UTF_8)), CLIENT);
    return token;
  }

  @Test
  void aTokenGivesItsConnectionIdUntilItExpires() {
    ByteBuf token = newToken();
    nanos.addAndGet(RetryTokens.LIFETIME.toNanos() - 1);
    int offset = tokens.validateToken(token, CLIENT);
    assertThat(token.duplicate().skipBytes(offset).toString(UTF_8)).isEqualTo("the id");
    nanos.incrementAndGet();
    assertThat(tokens.validateToken(token, CLIENT)).isNegative();
  }

  @Test
  void aTokenServesOnlyItsAddressAndItsServerWhileThereIsRoom() {
    ByteBuf token = newToken();
    assertThat(tokens.validateToken(token, address("192.0.2.2", 5000))).isNegative();
    assertThat(tokens.validateToken(token, address("192.0.2.1", 5001))).isNegative();
    var otherServer = new RetryTokens(new SecureRandom(), nanos::get, hasRoom::get);
    assertThat(otherServer.validateToken(token, CLIENT)).isNegative();
    hasRoom.set(false);
    assertThat(tokens.validateToken(token, CLIENT)).isNegative();
  }

  @Test
  void aTokenThatIsChangedOrCutIsRefused() {
    for (int i = 0; i < newToken().readableBytes(); i++) {
      ByteBuf token = newToken();
      assertThat(tokens.validateToken(token.slice(0, i), CLIENT)).isNegative();
      token.setByte(i, token.getByte(i) ^ 1);
      assertThat(tokens.validateToken(token, CLIENT)).isNegative();
    }
  }

  private static boolean passes(int flags, int version, int bytes) {
    ByteBuf packet = Unpooled.buffer().writeByte(flags).writeInt(version).writeZero(bytes - 5);
    var socket = new EmbeddedChannel(new PacketFilter());
    socket.writeInbound(new DatagramPacket(packet, CLIENT));
    boolean passed = socket.finishAndReleaseAll();
    assertThat(packet.refCnt()).isZero();
    return passed;
  }

  @Test
  void aShortFirstPacketDrawsNoAnswer() {
    assertThat(passes(0xc0, 1, 1199)).isFalse();
    assertThat(passes(0xc0, 1, 1200)).isTrue();
    assertThat(passes(0xe0, 2, 1199)).isFalse();
    assertThat(passes(0xe0, 1, 60)).isTrue();
    assertThat(passes(0x40, 9, 20)).isFalse();
    assertThat(passes(0x40, 9, 21)).isTrue();
  }

  private static int statusOf(String origin, String path) {
    return statusOf(new RequestPolicy(Origins::isOwn, 8080, null), origin, path);
  }

  private static int statusOf(RequestPolicy policy, String origin, String path) {
    Http3Headers request = new DefaultHttp3HeadersFrame().headers();
    request.method("CONNECT").protocol("webtransport").authority("play.example:443").path(path);
    return policy.statusOf(request.set("origin", origin));
  }

  @Test
  void behindOneNameANodeRefusesASessionThatAnotherOffered() {
    String origin = "https://play.example";
    var first = new RequestPolicy(Origins::isOwn, 8080, NodeUrl.parse(origin + "/node1"));
    var second = new RequestPolicy(Origins::isOwn, 8080, NodeUrl.parse(origin + "/node2"));
    assertThat(statusOf(first, origin, first.ownPath())).isEqualTo(200);
    assertThat(statusOf(second, origin, first.ownPath())).isEqualTo(404);
    assertThat(statusOf(second, origin, "/sgs/webtransport")).isEqualTo(200);
  }

  @Test
  void onlyTheServersOwnPagesOpenASession() {
    assertThat(statusOf("https://play.example", QuicSettings.PATH)).isEqualTo(200);
    assertThat(statusOf("https://play.example:8080", QuicSettings.PATH)).isEqualTo(200);
    assertThat(statusOf("https://play.example:8081", QuicSettings.PATH)).isEqualTo(403);
    assertThat(statusOf("https://other.example", QuicSettings.PATH)).isEqualTo(403);
    assertThat(statusOf("http://localhost:8080", QuicSettings.PATH)).isEqualTo(403);
    assertThat(statusOf("https://play.example", "/other")).isEqualTo(404);
  }

  @Test
  void theDevelopmentCertificateIsRenewedBeforeItExpires() throws CertificateException {
    var now = new AtomicReference<>(Instant.parse("2030-01-01T00:00:00Z"));
    var source = new DevCertificate(now::get);
    X509Certificate first = source.get().chain().get(0);
    assertThat(SelfSigned.pinOf(first)).isNotNull();

    now.updateAndGet(time -> time.plus(DevCertificate.RENEWAL).minusSeconds(1));
    assertThat(source.get().chain()).containsExactly(first);
    first.checkValidity(Date.from(now.get()));
    now.updateAndGet(time -> time.plusSeconds(1));
    assertThat(source.get().chain()).doesNotContain(first);
  }
}
