package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.engine.testing.TestLink;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BufferTest extends InManualWorld {
  private static final class Inspector
      implements ClientSessionListener, ChannelListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void receivedMessage(ByteBuffer message) {
      assertThat(message.isReadOnly()).isTrue();
      assertThat(message.position()).isZero();
      assertThat(message.capacity()).isEqualTo(message.limit());
      session("ann").send(message);
    }

    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {
      receivedMessage(message);
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  private TestLink ann;

  @BeforeEach
  void enterAChannel() {
    world.onLogin(
        session -> {
          channels().createChannel("hall", new Inspector(), Delivery.RELIABLE).join(session);
          return new Inspector();
        });
    ann = enter("ann");
    ann.heard();
  }

  @ParameterizedTest
  @ValueSource(strings = {"heap", "direct", "read-only", "slice"})
  void aSendCopiesTheRemainingBytesAndLeavesThePositionAlone(String kind) {
    ByteBuffer memory =
        kind.equals("direct") ? ByteBuffer.allocateDirect(8) : ByteBuffer.allocate(8);
    memory.put(bytes("01234567"));
    ByteBuffer message =
        switch (kind) {
          case "read-only" -> memory.asReadOnlyBuffer().position(3).limit(5);
          case "slice" -> memory.slice(2, 4).position(1).limit(3);
          default -> memory.position(3).limit(5);
        };
    world.run(
        () -> {
          session("ann").send(message);
          channel("hall").send(message);
          assertThat(message.remaining()).isEqualTo(2);
          memory.put(3, (byte) 'x');
        });
    assertThat(ann.heard()).containsExactly("34", "hall: 34");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 65_524})
  void aListenerGetsJustThePayloadAndMayPassItOn(int length) {
    String payload = "x".repeat(length);
    ann.send(payload);
    ann.sendOn("hall", payload);
    assertThat(ann.heard()).containsExactly(payload, payload);
  }

  @Test
  void aLongerSendIsRefused() {
    world.run(
        () -> {
          assertThat(session("ann").getMaxMessageLength()).isEqualTo(65_524);
          ByteBuffer tooLong = ByteBuffer.allocate(65_525);
          assertThatThrownBy(() -> session("ann").send(tooLong))
              .isInstanceOf(IllegalArgumentException.class);
          assertThatThrownBy(() -> channel("hall").send(tooLong))
              .isInstanceOf(IllegalArgumentException.class);
        });
    assertThat(ann.heard()).isEmpty();
  }
}
