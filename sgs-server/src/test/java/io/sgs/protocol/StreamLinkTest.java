package io.sgs.protocol;

import static io.sgs.engine.net.EmbeddedPeer.FRAME_TIMEOUT;
import static io.sgs.engine.net.EmbeddedPeer.LOGIN_TIMEOUT;
import static io.sgs.engine.net.EmbeddedPeer.SWEEP;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.sgs.app.Delivery;
import io.sgs.engine.net.EmbeddedPeer;
import io.sgs.engine.net.FakeSession;
import io.sgs.protocol.darkstar.DarkstarProtocol;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Buffering, deadlines and closing, seen through the Darkstar protocol. */
class StreamLinkTest {
  private static final String LOGIN = "0008 10 05 000161 000162";

  private final EmbeddedPeer peer = new EmbeddedPeer(new DarkstarProtocol());

  @AfterEach
  void close() {
    peer.close();
  }

  private List<String> events() {
    return peer.session.events.drain();
  }

  private void assertClosesAfter(Duration time) {
    peer.advance(time.minusNanos(1));
    assertThat(peer.isOpen()).isTrue();
    peer.advance(SWEEP);
    assertThat(peer.isOpen()).isFalse();
  }

  @Test
  void silentConnectionIsClosedAtTheLoginDeadline() {
    assertClosesAfter(LOGIN_TIMEOUT);
  }

  @Test
  void tricklingALoginDoesNotPutItsDeadlineOff() {
    peer.advance(LOGIN_TIMEOUT.dividedBy(2));
    peer.sendHex("0008 10");
    assertClosesAfter(LOGIN_TIMEOUT.dividedBy(2));
  }

  @Test
  void loginMayTakeAnyTimeToAnswerAndAnIdleLinkHasNoTimer() {
    peer.sendHex(LOGIN);
    peer.advance(Duration.ofDays(1));
    assertThat(peer.isOpen()).isTrue();
    assertThat(peer.channel.runScheduledPendingTasks()).isEqualTo(-1);
  }

  @Test
  void tricklingAFrameDoesNotPutItsDeadlineOff() {
    peer.sendHex(LOGIN + "0009 30");
    peer.advance(FRAME_TIMEOUT.dividedBy(2));
    peer.sendHex("61");
    assertClosesAfter(FRAME_TIMEOUT.dividedBy(2));
    assertThat(events()).containsExactly("closed");
  }

  @Test
  void eachFrameHasADeadlineOfItsOwn() {
    peer.sendHex(LOGIN + "0002 30");
    peer.advance(FRAME_TIMEOUT.minus(SWEEP));
    peer.sendHex("61 0002 30");
    assertClosesAfter(FRAME_TIMEOUT);
  }

  @Test
  void pausedTimeDoesNotCountAgainstAFrame() {
    peer.sendHex(LOGIN + "0002 30");
    peer.engine(SessionLink::pauseReading);
    peer.advance(Duration.ofDays(1));
    peer.engine(SessionLink::resumeReading);
    assertClosesAfter(FRAME_TIMEOUT);
  }

  @Test
  void pauseStopsTheDecoderAndTheSocket() {
    peer.sendHex(LOGIN);
    peer.session.pauseAfterEachMessage = true;
    peer.sendHex("00023061 00023062");
    peer.sendHex("00023063");
    assertThat(events()).containsExactly("message a");
    assertThat(peer.channel.config().isAutoRead()).isFalse();

    peer.engine(SessionLink::resumeReading);
    assertThat(events()).containsExactly("message b");
    assertThat(peer.channel.config().isAutoRead()).isFalse();

    peer.session.pauseAfterEachMessage = false;
    peer.engine(SessionLink::resumeReading);
    assertThat(events()).containsExactly("message c");
    assertThat(peer.channel.config().isAutoRead()).isTrue();
  }

  @Test
  void heldMessagesAreHandedInBeforeTheCloseIsReported() {
    peer.sendHex(LOGIN);
    peer.engine(SessionLink::pauseReading);
    peer.sendHex("00023061 000140 0009");
    peer.channel.pipeline().fireExceptionCaught(new IOException("Connection reset"));
    peer.advance(Duration.ofDays(1));
    assertThat(peer.isOpen()).isFalse();
    assertThat(events()).isEmpty();

    peer.engine(SessionLink::resumeReading);
    assertThat(events()).containsExactly("message a", "logout", "closed");
  }

  @Test
  void pausedLinkWithNothingHeldReportsItsLossAtOnce() {
    peer.sendHex(LOGIN);
    peer.engine(SessionLink::pauseReading);
    peer.channel.pipeline().fireExceptionCaught(new IOException("Connection reset"));
    peer.channel.runPendingTasks();
    assertThat(events()).containsExactly("closed");
  }

  @Test
  void closeIsReportedOnceAndLaterWritesAreDiscarded() {
    peer.sendHex(LOGIN + "0009");
    peer.engine(
        link -> {
          link.message(new byte[] {1}, Delivery.RELIABLE);
          link.loggedOut();
          link.message(new byte[] {2}, Delivery.RELIABLE);
          link.abort();
        });
    assertThat(peer.receivedHex()).isEqualTo("00023001" + "000141");
    assertThat(events()).containsExactly("closed");
  }

  @Test
  void writesGatherUntilAFlushOrAbout32KiB() {
    peer.sendHex(LOGIN);
    peer.engine(
        link -> {
          for (int i = 0; i < 40; i++) {
            link.message(new byte[1021], Delivery.RELIABLE);
          }
        });
    assertThat(peer.writes()).extracting(bytes -> bytes.length).containsExactly(32_768, 8_192);
  }

  @Test
  void messagesSurviveAnySplitAndAnyPauses() {
    Random random = new Random(1);
    peer.sendHex(LOGIN);
    ByteBuf stream = Unpooled.buffer();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      byte[] payload = new byte[i == 7 ? 65_534 : random.nextInt(1 << random.nextInt(14))];
      random.nextBytes(payload);
      stream.writeShort(payload.length + 1).writeByte(0x30).writeBytes(payload);
      expected.add("message " + FakeSession.text(payload));
    }
    while (stream.isReadable()) {
      int size = Math.min(stream.readableBytes(), 1 + random.nextInt(1 << random.nextInt(12)));
      peer.session.pauseAfterEachMessage = random.nextBoolean();
      peer.send(ByteBufUtil.getBytes(stream.readSlice(size)));
      if (random.nextInt(3) == 0) {
        peer.engine(SessionLink::resumeReading);
      }
    }
    peer.halfClose();
    peer.session.pauseAfterEachMessage = false;
    peer.engine(SessionLink::resumeReading);
    expected.add("closed");
    assertThat(events()).isEqualTo(expected);
  }
}
