package io.sgs.protocol.line;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Delivery;
import io.sgs.engine.net.EmbeddedPeer;
import io.sgs.engine.net.FakeSession;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.SessionLink;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineProtocolTest {
  private final EmbeddedPeer peer = new EmbeddedPeer(new LineProtocol());

  @AfterEach
  void close() {
    peer.close();
  }

  private void type(String text) {
    peer.send(text.getBytes(UTF_8));
  }

  private String screen() {
    return new String(peer.received(), UTF_8);
  }

  private List<String> events() {
    return peer.session.events.drain();
  }

  private void logIn() {
    type("login ann\n");
    peer.engine(SessionLink::loginAccepted);
    assertThat(screen()).isEqualTo("welcome\n");
  }

  @Test
  void scriptSavedOnWindowsWaitsForTheLoginAnswer() {
    type("\ufeffLOGIN Zoë\\x20B two words\r\n\r\nsend  a b \r\nsend\r\nsend end");
    peer.halfClose();
    assertThat(peer.session.credentials.getName()).isEqualTo("Zoë B");
    assertThat(new String(peer.session.credentials.getPassword())).isEqualTo("two words");
    assertThat(events()).isEmpty();

    peer.engine(SessionLink::loginAccepted);
    assertThat(events()).containsExactly("message  a b ", "message ", "message end", "logout");
    peer.engine(SessionLink::loggedOut);
    assertThat(screen()).isEqualTo("welcome\ngoodbye\n");
    assertThat(events()).containsExactly("closed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"login a", "login a\n", "login a\nlogout", "login a\nlogout\nsend late\n"})
  void pipeLogsOutOnceHoweverItEnds(String script) {
    type(script);
    peer.halfClose();
    peer.engine(SessionLink::loginAccepted);
    assertThat(events()).containsExactly("logout");
  }

  @Test
  void channelsGoByTheNamesThatTheClientWasShown() {
    logIn();
    ChannelInfo channel = new ChannelInfo(9, "red team\n");
    peer.engine(link -> link.joined(channel));
    type("channel red\\x20team\\n go left\n");
    assertThat(events()).containsExactly("channel 9 go left");
    peer.engine(link -> link.channelMessage(channel, "a b".getBytes(UTF_8), Delivery.RELIABLE));
    peer.engine(link -> link.left(channel));
    type("channel red\\x20team\\n again\n");
    assertThat(events()).isEmpty();
    assertThat(screen())
        .isEqualTo(
            """
            joined red\\x20team\\n
            channel red\\x20team\\n a b
            left red\\x20team\\n
            error You are not in that channel. Use a name from a 'joined' line.
            """);
  }

  @Test
  void playersTextCannotForgeALineOrSteerATerminal() {
    logIn();
    byte[] text = "é☃😀\r\ngoodbye\\\033[2J\u0085\u2028".getBytes(UTF_8);
    peer.engine(link -> link.message(text, Delivery.RELIABLE));
    peer.engine(link -> link.disconnected("a\nb"));
    assertThat(screen())
        .isEqualTo(
            """
            message é☃😀\\r\\ngoodbye\\\\\\x1b[2J\\xc2\\x85\\xe2\\x80\\xa8
            disconnected a\\nb
            """);
  }

  @Test
  void anyBytesComeOutAsOneLineOfTextThatReadsBackTheSame() throws Exception {
    logIn();
    Random random = new Random(2);
    for (int round = 0; round < 200; round++) {
      byte[] payload = new byte[round == 0 ? LineLink.MAX_MESSAGE_BYTES : random.nextInt(500)];
      if (round > 0) {
        random.nextBytes(payload);
      }
      peer.engine(link -> link.message(payload, Delivery.RELIABLE));
      String line = UTF_8.newDecoder().decode(ByteBuffer.wrap(peer.received())).toString();
      assertThat(line).matches("message [^\\p{Cc}\\p{Zl}\\p{Zp}]*\n");
      type("send" + line.substring("message".length()));
      assertThat(events()).containsExactly("message " + FakeSession.text(payload));
    }
  }

  @Test
  void mistakesAreExplainedAndTheSessionGoesOn() {
    logIn();
    type(
        "dance\nsend C:\\dir\nsend \\x4\nsend \\\nsend "
            + "x".repeat(65_525)
            + "\nhelp\nsend ok\n");
    String badEscape = "error A backslash must start one of \\\\, \\n, \\r, \\t or \\xHH.";
    assertThat(screen().lines())
        .containsExactly(
            "error Unknown command. " + Command.USAGE,
            badEscape,
            badEscape,
            badEscape,
            "error The message has 65525 bytes, over the limit of 65524. Send less at a time.",
            "help " + Command.USAGE);
    assertThat(events()).containsExactly("message ok");
  }

  @ParameterizedTest
  @ValueSource(strings = {"send hi\n", "logout\n", "POST / HTTP/1.1\r\n"})
  void trafficBeforeALoginClosesWithAReason(String line) {
    type(line + "login ann\n");
    assertThat(screen()).matches("disconnected .+\n");
    assertThat(peer.isOpen()).isFalse();
    assertThat(peer.session).isNull();
  }

  @Test
  void lineIsRefusedAsSoonAsItPassesTheLimit() {
    logIn();
    type("x".repeat(LineLink.MAX_LINE_BYTES));
    assertThat(peer.isOpen()).isTrue();
    type("x");
    assertThat(screen()).isEqualTo("disconnected A line is longer than 300000 bytes.\n");
  }

  @Test
  void slowTypistIsToldWhyTheConnectionClosed() {
    peer.advance(EmbeddedPeer.LOGIN_TIMEOUT);
    assertThat(screen()).isEqualTo("disconnected No login came within 10000 ms.\n");
  }

  @Test
  void aNameMeansTheLastJoinedOfTheChannelsThatHaveIt() {
    logIn();
    peer.engine(link -> link.joined(new ChannelInfo(1, "room")));
    peer.engine(link -> link.joined(new ChannelInfo(2, "room")));
    type("channel room a\n");
    peer.engine(link -> link.left(new ChannelInfo(2, "room")));
    type("channel room b\n");

    assertThat(events()).containsExactly("channel 2 a", "channel 1 b");
  }
}
