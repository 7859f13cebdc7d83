package io.sgs.engine.web;

import static io.sgs.engine.web.WebPeers.read;
import static io.sgs.engine.web.WebPeers.request;
import static io.sgs.engine.web.WebPeers.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.net.EmbeddedPeer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpConnectionTest {
  private final WebPeers peers = new WebPeers();

  @AfterEach
  void close() {
    peers.close();
  }

  @Test
  void eachLimitIsRefusedByNameAndEndsTheConnection() {
    assertRefused(request("GET /" + "x".repeat(1024), ""), "414", "sgs.web.header.size.max");
    assertRefused(
        request("GET /", "", "Cookie: " + "x".repeat(1024)), "431", "sgs.web.header.size.max");
    assertRefused(
        "POST /sgs/poll HTTP/1.1\r\nContent-Length: 65537\r\n\r\n", "413", "sgs.web.body.size.max");
    assertRefused(
        "POST /sgs/poll HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n10001\r\n"
            + "x".repeat(0x10001),
        "413",
        "sgs.web.body.size.max");
    assertRefused("hello\r\n\r\n", "400", "HTTP/1.1");
    assertRefused(request("GET /%zz", ""), "400", "escape");
    assertRefused(request("POST /sgs/call/x", ""), "404", "sgs.web.token");
  }

  private void assertRefused(String request, String status, String advice) {
    EmbeddedPeer peer = peers.connect();
    send(peer, request);
    String response = read(peer);
    assertThat(response).startsWith("HTTP/1.1 " + status);
    assertThat(WebPeers.body(response)).contains(advice);
    assertThat(peer.isOpen()).isFalse();
  }

  @Test
  void tricklingDoesNotPutTheDeadlineOff() {
    EmbeddedPeer peer = peers.connect();
    send(peer, "GET / HT");
    peer.advance(EmbeddedPeer.LOGIN_TIMEOUT.minusMillis(1));
    send(peer, "TP/1.1\r\n");
    assertThat(peer.isOpen()).isTrue();
    peer.advance(EmbeddedPeer.SWEEP);
    assertThat(read(peer)).startsWith("HTTP/1.1 408");
    assertThat(peer.isOpen()).isFalse();
  }

  @Test
  void connectionIsKeptForMoreRequestsUntilItHasIdledTooLong() {
    EmbeddedPeer peer = peers.ask("GET /sgs/client.js", "");
    assertThat(read(peer)).contains("text/javascript", "export class Client");
    peer.advance(Duration.ofSeconds(74));
    send(peer, request("HEAD /sgs/client.js", "") + request("GET /sgs/client.js", ""));
    assertThat(read(peer).split("HTTP/1.1 200 OK", -1))
        .satisfiesExactly(
            nothing -> assertThat(nothing).isEmpty(),
            head -> assertThat(head).endsWith("\r\n\r\n"),
            whole -> assertThat(whole).contains("export class Client"));
    peer.advance(Duration.ofSeconds(76));
    assertThat(peer.isOpen()).isFalse();
  }

  @Test
  void clientThatExpectsToContinueIsToldTo() {
    EmbeddedPeer peer = peers.connect();
    send(peer, "POST /sgs/poll HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n");
    assertThat(read(peer)).startsWith("HTTP/1.1 100");
    send(peer, "\0");
    assertThat(read(peer)).startsWith("HTTP/1.1 200");
  }

  @ParameterizedTest
  @CsvSource({
    "http://game.example, 200",
    "https://game.example, 200",
    "https://friend.example, 200",
    "http://friend.example, 403",
    "http://game.example:81, 403",
    "http://game.example.other.example, 403",
    "null, 403"
  })
  void onlyOwnAndListedOriginsConnect(String origin, int status) {
    String response = peers.answerTo("POST /sgs/poll", "", "Origin: " + origin);
    assertThat(response).startsWith("HTTP/1.1 " + status);
    assertThat(response.contains("access-control-allow-origin: " + origin))
        .isEqualTo(status == 200);
    for (String route : List.of("ws", "sse", "send", "close")) {
      assertThat(peers.answerTo("PUT /sgs/" + route, "", "Origin: " + origin))
          .startsWith(status == 200 ? "HTTP/1.1 405" : "HTTP/1.1 403");
    }
  }
}
