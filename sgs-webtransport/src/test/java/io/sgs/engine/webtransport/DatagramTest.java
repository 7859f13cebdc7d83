package io.sgs.engine.webtransport;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.wire.Opcodes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DatagramTest extends ServerFixture {
  @Test
  void onlyWhatMayBeLostAndOvertakenAndFitsIsADatagram() throws Exception {
    settings.setProperty("sgs.net.transport", "nio"); // The other tests have epoll, if it loads.
    RawClient ann = connect();
    ann.sendDatagram(Opcodes.UNRELIABLE_MESSAGE, "too early");
    ann.logIn("ann");

    ann.sendDatagram(Opcodes.UNRELIABLE_CHANNEL_MESSAGE, "\0\1\177to no channel");
    ann.sendDatagram(Opcodes.UNRELIABLE_MESSAGE, "unreliable");
    assertThat(ann.next()).isEqualTo("datagram 31 unreliable");
    ann.send("ordered");
    assertThat(ann.next()).isEqualTo("stream 30 ordered");
    ann.send("u".repeat(1100));
    assertThat(ann.next()).isEqualTo("datagram 31 " + "u".repeat(1100));
    ann.send("u".repeat(1300));
    assertThat(ann.next()).isEqualTo("stream 30 " + "u".repeat(1300));
  }

  @Test
  void aDatagramPassesAStreamThatIsNotBeingRead() throws Exception {
    RawClient ann = connect().logIn("ann");
    ann.channel().eventLoop().submit(() -> ann.channel().config().setAutoRead(false)).sync();

    ann.send("flood");
    assertThat(ann.next()).isEqualTo("datagram 31 flood");

    ann.channel().config().setAutoRead(true);
    for (int i = 0; i < EchoGame.FLOOD_MESSAGES; i++) {
      assertThat(ann.next()).hasSize("stream 30 ".length() + EchoGame.FLOOD_BYTES);
    }
  }

  @Test
  void aReliableFrameInADatagramEndsTheLink() throws Exception {
    RawClient ann = connect().logIn("ann");
    ann.sendDatagram(Opcodes.MESSAGE, "hello");
    assertThat(ann.next()).startsWith("stream 42").contains("0x30 came as a datagram");
    assertThat(ann.next()).isEqualTo(RawClient.END);

    RawClient bob = connect().logIn("bob");
    bob.sendDatagram(Opcodes.ROOM, "\1\1");
    assertThat(bob.next()).startsWith("stream 42").contains("0x60 came as a datagram");
  }

  @Test
  void aFullInboxDoesNotStopARoomsInput() throws Exception {
    settings.setProperty("sgs.session.inbox.size", "1 KiB");
    RawClient ann = connect().logIn("ann");
    try {
      ann.send("w".repeat(2000));
      EchoGame.WAITING.acquire();
      ann.sendDatagram(Opcodes.ROOM, "\2");
      // This server has no rooms, so its answer shows that the input has been taken.
      assertThat(ann.next()).contains("This server has no rooms");
    } finally {
      EchoGame.GATE.release();
    }
  }

  @Test
  void datagramsOverTheRateAreDropped() throws Exception {
    settings.setProperty("sgs.session.rate.messages", "2");
    RawClient ann = connect().logIn("ann");
    EchoGame.COUNTED.set(0);
    for (int i = 0; i < 14; i++) {
      ann.sendDatagram(Opcodes.UNRELIABLE_MESSAGE, "n");
    }
    ann.send("done");
    assertThat(ann.next()).isEqualTo("stream 30 done");
    assertThat(EchoGame.COUNTED.get()).isBetween(1L, 7L);
  }
}
