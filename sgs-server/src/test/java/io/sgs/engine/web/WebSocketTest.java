package io.sgs.engine.web;

import static io.sgs.engine.web.WebPeers.HEARTBEAT;
import static io.sgs.engine.web.WebPeers.message;
import static io.sgs.engine.web.WebPeers.read;
import static io.sgs.engine.web.WebPeers.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Delivery;
import io.sgs.engine.net.EmbeddedPeer;
import io.sgs.protocol.SessionLink;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebSocketTest {
  private static final int BINARY = 0x82;
  private static final String PING = "\u0089\0";

  private final WebPeers peers = new WebPeers();
  private EmbeddedPeer peer;

  @BeforeEach
  void logIn() {
    peer =
        peers.ask(
            "GET /sgs/ws",
            "",
            "Upgrade: websocket",
            "Connection: keep-alive, Upgrade",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==");
    assertThat(read(peer)).startsWith("HTTP/1.1 101").contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    send(peer, frame(BINARY, WebPeers.LOGIN));
    peer.engine(SessionLink::loginAccepted);
    assertThat(read(peer)).hasSize(2 + WebPeers.ACCEPTED_BYTES);
  }

  @AfterEach
  void close() {
    peers.close();
  }

  /** Masked with zeros. */
  private static String frame(int firstByte, String payload) {
    return "" + (char) firstByte + (char) (0x80 | payload.length()) + "\0\0\0\0" + payload;
  }

  private void assertClosedWith(int code) {
    String close = read(peer);
    assertThat(close).startsWith("\u0088");
    assertThat((close.charAt(2) << 8) | close.charAt(3)).isEqualTo(code);
    assertThat(peer.isOpen()).isFalse();
    assertThat(peer.session.events.drain()).endsWith("closed");
  }

  @Test
  void nothingOfHttpStaysAfterTheUpgrade() {
    assertThat(peer.channel.pipeline().names()).noneMatch(name -> name.contains("Http"));
  }

  @Test
  void framesMayBeCutAnywhereAndAFlushIsOneMessage() {
    for (char one :
        (frame(0x02, "\0\3")
                + frame(0x89, "hi")
                + frame(0x80, "0a")
                + frame(BINARY, "b" + message("c")))
            .toCharArray()) {
      send(peer, String.valueOf(one));
    }
    assertThat(peer.session.events.drain()).containsExactly("message ab", "message c");
    assertThat(read(peer)).isEqualTo("\u008a\2hi");
    peer.engine(
        link -> {
          link.message(new byte[] {'x'}, Delivery.RELIABLE);
          link.message(new byte[] {'y'}, Delivery.RELIABLE);
        });
    assertThat(read(peer)).isEqualTo("\u0082\10" + message("x") + message("y"));
  }

  @Test
  void aQuietClientMayStopInTheMiddleOfAFrame() {
    String whole = frame(BINARY, message("a"));
    peer.advance(HEARTBEAT);
    send(peer, whole.substring(0, 2));
    send(peer, whole.substring(2));
    assertThat(peer.session.events.drain()).containsExactly("message a");
  }

  @Test
  void aFragmentedMessageMaySpanHeartbeats() {
    send(peer, frame(0x02, message("a")));
    peer.advance(HEARTBEAT);
    send(peer, frame(0x8a, ""));
    send(peer, frame(0x80, message("b")));
    assertThat(peer.session.events.drain()).containsExactly("message a", "message b");
  }

  @Test
  void pongsKeepASessionAliveAndOutgoingTrafficDoesNot() {
    for (int i = 0; i < 5; i++) {
      peer.advance(HEARTBEAT);
      assertThat(read(peer)).isEqualTo(PING);
      send(peer, frame(0x8a, ""));
    }
    for (int i = 0; i < 2; i++) {
      peer.advance(HEARTBEAT);
      peer.engine(link -> link.message(new byte[1], Delivery.RELIABLE));
    }
    peer.advance(HEARTBEAT.minusMillis(1));
    assertThat(read(peer)).startsWith(PING);
    assertThat(peer.isOpen()).isTrue();
    peer.advance(Duration.ofMillis(1));
    assertClosedWith(1001);
  }

  @Test
  void silenceDoesNotCountWhileTheServerIsNotReading() {
    send(peer, frame(BINARY, message("late")).substring(0, 8));
    peer.engine(SessionLink::pauseReading);
    for (int i = 0; i < 5; i++) {
      peer.advance(HEARTBEAT);
    }
    assertThat(peer.isOpen()).isTrue();
  }

  @Test
  void unfinishedFrameHasADeadline() {
    send(peer, frame(BINARY, message("late")).substring(0, 8));
    peer.advance(EmbeddedPeer.FRAME_TIMEOUT.minusMillis(1));
    assertThat(peer.isOpen()).isTrue();
    peer.advance(EmbeddedPeer.SWEEP);
    assertThat(peer.session.events.drain()).containsExactly("closed");
  }

  @Test
  void whatCameBeforeACloseIsHandedInEvenAfterAPause() {
    peer.session.pauseAfterEachMessage = true;
    send(
        peer,
        frame(BINARY, message("a") + message("b")) + frame(0x88, "") + frame(BINARY, message("c")));
    peer.engine(SessionLink::resumeReading);
    assertThat(peer.session.events.drain()).containsExactly("message a", "message b");
    peer.engine(SessionLink::resumeReading);
    assertClosedWith(1000);
  }

  @Test
  void frameOverTheLimitIsRefusedAtItsHeader() {
    send(peer, "\u0082\u00ff\0\0\0\0\0\1\0\1");
    assertClosedWith(1009);
  }

  @Test
  void textIsRefused() {
    send(peer, frame(0x81, "hello"));
    assertClosedWith(1003);
  }

  @Test
  void plainRequestIsToldWhatIsMissing() {
    assertThat(peers.answerTo("GET /sgs/ws", "", "Sec-WebSocket-Version: 13"))
        .startsWith("HTTP/1.1 426")
        .contains("proxy");
  }
}
