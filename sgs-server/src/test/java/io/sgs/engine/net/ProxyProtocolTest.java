package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.sgs.protocol.line.LineProtocol;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyProtocolTest {
  private static final String VERSION_2 = "\r\n\r\n\0\r\nQUIT\n";

  private final EmbeddedPeer peer = new EmbeddedPeer(new ProxyProtocol(new LineProtocol()));

  @AfterEach
  void close() {
    peer.close();
  }

  private void send(String bytes) {
    peer.channel.writeInbound(Unpooled.copiedBuffer(FakeSession.bytes(bytes)));
  }

  static List<Arguments> headers() {
    return List.of(
        Arguments.of("PROXY TCP4 192.0.2.7 192.0.2.1 4000 80\r\n", "/192.0.2.7:4000"),
        Arguments.of(
            "PROXY TCP6 2001:db8::7 2001:db8::1 4000 80\r\n", "/[2001:db8:0:0:0:0:0:7]:4000"),
        Arguments.of(
            VERSION_2 + "\41\21\0\20\300\0\2\7\300\0\2\1\0\77\0\120" + "\4\0\1\0", "/192.0.2.7:63"),
        Arguments.of("PROXY UNKNOWN\r\n", "null"),
        Arguments.of(VERSION_2 + "\40\0\0\0", "null"));
  }

  @ParameterizedTest
  @MethodSource("headers")
  void loginHasTheAddressThatTheBalancerGave(String header, String address) {
    send(header.substring(0, 9));
    send(header.substring(9) + "login ann\n");
    assertThat(String.valueOf(peer.session.link.remoteAddress())).isEqualTo(address);
    assertThat(peer.channel.pipeline().names()).noneMatch(name -> name.contains("Proxy"));
    peer.advance(EmbeddedPeer.LOGIN_TIMEOUT.multipliedBy(2));
    assertThat(peer.isOpen()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "login ann secret\r\nlogin bob\n",
        "PROXY TCP4 game.example 192.0.2.1 1 2\r\nlogin ann\n",
        VERSION_2 + "\41\21\377\377...."
      })
  void badHeaderClosesTheConnection(String bytes) {
    send(bytes + ".".repeat(5000));
    assertThat(peer.isOpen()).isFalse();
    assertThat(peer.session).isNull();
  }

  @Test
  void headerHasADeadline() {
    send("PROXY TCP4 ");
    peer.advance(EmbeddedPeer.LOGIN_TIMEOUT.minusMillis(1));
    assertThat(peer.isOpen()).isTrue();
    peer.advance(EmbeddedPeer.SWEEP);
    assertThat(peer.isOpen()).isFalse();
  }
}
