package io.sgs.protocol.darkstar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Delivery;
import io.sgs.engine.net.EmbeddedPeer;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.SessionLink;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bytes here are written out from the description of the format, not by our own codecs. */
class DarkstarProtocolTest {
  private static final String LOGIN = "0008 10 05 000161 000162";

  private final EmbeddedPeer peer = new EmbeddedPeer(new DarkstarProtocol());

  @AfterEach
  void close() {
    peer.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"04", "05"})
  void bothVersionsLogIn(String version) {
    peer.sendHex("000b 10" + version + "0002c3a9 0003 70c080");
    assertThat(peer.session.credentials.getName()).isEqualTo("é");
    assertThat(peer.session.credentials.getPassword()).containsExactly('p', '\0');
    peer.engine(SessionLink::loginAccepted);
    assertThat(peer.receivedHex()).matches("001111[0-9a-f]{32}");
  }

  @Test
  void clientFramesBecomeEvents() {
    peer.sendHex(LOGIN + "000130 0003306869 0006 52 0002 0080 78 000140");
    assertThat(peer.session.events.drain())
        .containsExactly("message ", "message hi", "channel 128 x", "logout");
  }

  @Test
  void eventsBecomeServerFrames() {
    peer.sendHex(LOGIN);
    ChannelInfo channel = new ChannelInfo(128, "r");
    peer.engine(
        link -> {
          link.joined(channel);
          link.channelMessage(channel, new byte[] {7}, Delivery.UNRELIABLE);
          link.left(channel);
          link.loginRefused("n");
        });
    assertThat(peer.receivedHex())
        .isEqualTo("0006500001720080" + "0006520002008007" + "0003510080" + "00041200016e");
    assertThat(peer.isOpen()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "0008 10 05 000161 000162, ''",
    "0009 10 05 000161 000162 fc, ''",
    "0009 10 05 000161 000162 01, 00044200016b",
    "0009 10 05 000161 000162 fd, 00044200016b"
  })
  void onlyAClientThatAskedIsToldWhyItWasDisconnected(String login, String expected) {
    peer.sendHex(login);
    peer.engine(link -> link.disconnected("k"));
    assertThat(peer.receivedHex()).isEqualTo(expected);
    assertThat(peer.isOpen()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "000e 10 05 0004f09f9880 0004f09f9491",
        "0012 10 05 0006eda0bdedb880 0006eda0bdedb491"
      })
  void plainAndModifiedUtf8GiveTheSameLogin(String login) {
    peer.sendHex(login);
    assertThat(peer.session.credentials.getName()).isEqualTo("😀");
    assertThat(new String(peer.session.credentials.getPassword())).isEqualTo("🔑");
  }

  @ParameterizedTest
  @CsvSource({
    "0008 10 05 000161 000262, ends in the middle",
    "0008 10 05 0001ff 000162, neither UTF-8 nor modified UTF-8",
    "0008 10 05 000161 0001e9, neither UTF-8 nor modified UTF-8"
  })
  void aMalformedNameOrPasswordIsToldWhy(String frame, String reason) {
    peer.sendHex(frame + LOGIN);
    byte[] answer = peer.received();
    assertThat(answer[2]).isEqualTo((byte) 0x12);
    assertThat(new String(answer, UTF_8)).contains("malformed", reason);
    assertThat(peer.isOpen()).isFalse();
    assertThat(peer.session).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0000",
        "000110",
        "000199",
        "000130",
        "000140",
        "0008 10 03 000161 000162",
        "0008 10 06 000161 000162",
        "000a 10 05 000161 000162 0100"
      })
  void badFirstFrameClosesInSilence(String frame) {
    peer.sendHex(frame + LOGIN);
    assertThat(peer.isOpen()).isFalse();
    assertThat(peer.session).isNull();
    assertThat(peer.received()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0000", "000199", "000115", "000152", "0004 52 0002 01", LOGIN})
  void badLaterFrameEndsTheSessionAfterWhatCameBefore(String frame) {
    peer.sendHex(LOGIN + "00023061" + frame + "00023062");
    assertThat(peer.session.events.drain()).containsExactly("message a", "closed");
    assertThat(peer.received()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0003 18 05 00, 1a", "0003 20 05 00, 22"})
  void relocationAndReconnectionAreRefused(String frame, String opcode) {
    peer.sendHex(frame);
    assertThat(peer.receivedHex().substring(4, 6)).isEqualTo(opcode);
    assertThat(peer.isOpen()).isFalse();
  }
}
