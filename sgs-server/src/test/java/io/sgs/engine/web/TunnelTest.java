package io.sgs.engine.web;

import static io.sgs.engine.web.WebPeers.HEARTBEAT;
import static io.sgs.engine.web.WebPeers.body;
import static io.sgs.engine.web.WebPeers.message;
import static io.sgs.engine.web.WebPeers.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Delivery;
import io.sgs.engine.net.EmbeddedPeer;
import io.sgs.engine.net.FakeSession;
import io.sgs.protocol.SessionLink;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TunnelTest {
  private static final String TAKEN = "HTTP/1.1 204";
  private static final String GONE = "HTTP/1.1 410";

  private final WebPeers peers = new WebPeers();

  /** The connection that opened the link, on whose loop and clock it lives. */
  private EmbeddedPeer opener;

  private String link;

  @AfterEach
  void close() {
    peers.close();
  }

  private void logIn(String transport) {
    opener = peers.ask("POST /sgs/" + transport, WebPeers.LOGIN);
    link =
        read(opener).replaceFirst("(?s).*\"link\":\"(\\w+)\",\"heartbeatMillis\":25000}.*", "$1");
    opener.engine(SessionLink::loginAccepted);
    if (transport.equals("poll")) {
      assertThat(body(read(poll(-WebPeers.ACCEPTED_BYTES)))).hasSize(WebPeers.ACCEPTED_BYTES);
    } else {
      assertThat(read(opener)).startsWith("data: ABER");
    }
  }

  private EmbeddedPeer post(int at, String bytes) {
    return peers.ask("POST /sgs/send?link=" + link + "&at=" + at, bytes);
  }

  /** Counts from the end of the acceptance. */
  private EmbeddedPeer poll(int at) {
    EmbeddedPeer poll =
        peers.ask("GET /sgs/poll?link=" + link + "&at=" + (WebPeers.ACCEPTED_BYTES + at), "");
    opener.channel.runPendingTasks();
    return poll;
  }

  private void tell(String text) {
    opener.engine(to -> to.message(FakeSession.bytes(text), Delivery.RELIABLE));
  }

  private List<String> events() {
    opener.channel.runPendingTasks();
    return opener.session.events.drain().stream()
        .filter(event -> !event.equals("writable"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sse", "poll"})
  void repeatedPostAddsNothingAndAGapIsRefused(String transport) {
    logIn(transport);
    assertThat(read(post(0, message("a")))).startsWith(TAKEN);
    assertThat(read(post(0, message("a")))).startsWith(TAKEN);
    assertThat(read(post(0, message("a") + message("b")))).startsWith(TAKEN);
    assertThat(read(post(9, message("d")))).startsWith("HTTP/1.1 409").contains("byte 8");
    assertThat(read(post(8, message("c")))).startsWith(TAKEN);
    assertThat(events()).containsExactly("message a", "message b", "message c");
  }

  @Test
  void fullInboxHoldsBackTheAnswerAndTakesNoMore() {
    logIn("sse");
    opener.session.pauseAfterEachMessage = true;
    assertThat(read(post(0, message("a") + message("b")))).isEmpty();
    EmbeddedPeer repeated = post(0, message("a") + message("b"));
    assertThat(read(repeated)).isEmpty();
    assertThat(read(post(8, message("c")))).startsWith("HTTP/1.1 429");
    opener.session.pauseAfterEachMessage = false;
    opener.engine(SessionLink::resumeReading);
    assertThat(read(repeated)).startsWith(TAKEN);
    assertThat(events()).containsExactly("message a", "message b");
  }

  @Test
  void outputIsKeptAndChargedUntilAPollAcknowledgesIt() {
    logIn("poll");
    EmbeddedPeer waiting = poll(0);
    assertThat(read(waiting)).isEmpty();
    tell("a");
    assertThat(body(read(waiting))).isEqualTo(message("a"));
    assertThat(opener.session.link.isWritable()).isFalse();
    assertThat(opener.session.link.unsentBytes()).isPositive();
    tell("b");
    assertThat(body(read(poll(0)))).isEqualTo(message("a") + message("b"));
    assertThat(body(read(poll(4)))).isEqualTo(message("b"));
    assertThat(read(poll(0))).startsWith("HTTP/1.1 409");
    assertThat(read(poll(9))).startsWith("HTTP/1.1 409");
    EmbeddedPeer replaced = poll(8);
    assertThat(opener.session.link.isWritable()).isTrue();
    assertThat(read(poll(8))).isEmpty();
    assertThat(read(replaced)).startsWith(TAKEN);
  }

  @Test
  void lastWordsWaitForTheNextPoll() {
    logIn("poll");
    opener.engine(SessionLink::loggedOut);
    opener.advance(Duration.ofSeconds(5));
    assertThat(events()).containsExactly("closed");
    assertThat(body(read(poll(0)))).isEqualTo("\0\1A");
    assertThat(read(poll(3))).startsWith(GONE);
  }

  @Test
  void stoppingAnswersAWaitingPoll() {
    logIn("poll");
    EmbeddedPeer waiting = poll(0);
    peers.stopServer();
    assertThat(read(waiting)).startsWith(GONE);
    assertThat(events()).containsExactly("closed");
  }

  @Test
  void lastWordsDoNotWaitForEver() {
    logIn("poll");
    opener.engine(SessionLink::loggedOut);
    opener.advance(Duration.ofSeconds(1));
    opener.advance(HEARTBEAT);
    assertThat(read(poll(0))).startsWith(GONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sse", "poll"})
  void onlyRequestsKeepALinkAlive(String transport) {
    logIn(transport);
    for (int i = 0; i < 2; i++) {
      EmbeddedPeer prompted = transport.equals("poll") ? poll(0) : opener;
      opener.advance(HEARTBEAT);
      assertThat(read(prompted)).startsWith(transport.equals("poll") ? TAKEN : "event: ping");
      assertThat(read(post(0, ""))).startsWith(TAKEN).contains("connection: close");
    }
    if (transport.equals("poll")) {
      // Were this connection closed as idle, its loop would stop too.
      WebPeers.send(opener, WebPeers.request("HEAD /sgs/client.js", ""));
    }
    for (int i = 0; i < 3; i++) {
      assertThat(events()).isEmpty();
      opener.advance(HEARTBEAT);
      if (i == 0) {
        tell("anyone there?");
      }
    }
    assertThat(events()).containsExactly("closed");
    assertThat(read(post(0, ""))).startsWith(GONE);
  }

  @Test
  void streamOfLinesOwesNoAnswers() {
    opener = peers.ask("POST /sgs/sse?protocol=line", "login ann");
    opener.engine(SessionLink::loginAccepted);
    for (int i = 0; i < 4; i++) {
      opener.advance(HEARTBEAT);
    }
    tell("a\n\ndata: forged");
    assertThat(read(opener))
        .endsWith(
            "data: welcome\n\n" + ":\n\n".repeat(4) + "data: message a\\n\\ndata: forged\n\n");
    assertThat(opener.channel.pipeline().names()).noneMatch(name -> name.contains("Http"));
    opener.channel.close().syncUninterruptibly();
    assertThat(events()).containsExactly("closed");
  }

  @Test
  void linksAreLimitedAndThoseThatNeverLogInMakeRoom() {
    EmbeddedPeer first = peers.ask("POST /sgs/poll", "");
    peers.ask("GET /sgs/sse", "");
    assertThat(peers.answerTo("POST /sgs/poll", ""))
        .startsWith("HTTP/1.1 503")
        .contains("sgs.web.links.max");
    first.advance(EmbeddedPeer.LOGIN_TIMEOUT.plus(EmbeddedPeer.SWEEP));
    assertThat(peers.answerTo("POST /sgs/poll", "")).startsWith("HTTP/1.1 200");
  }
}
