package io.sgs.client.simple;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class SendQueueTest {
  private final EmbeddedChannel socket = new EmbeddedChannel();
  private final SendQueue sends = new SendQueue(socket.eventLoop());

  @Test
  void sendThatRacesTheAcceptanceCausesNoRepeat() throws IOException {
    sends.connected();
    sends.greet(socket, Unpooled.EMPTY_BUFFER);
    sends.makeResumable();
    sends.message(ByteBuffer.wrap(new byte[] {1}), /* reliable= */ true); // from another thread
    sends.open();
    sends.message(ByteBuffer.wrap(new byte[] {2}), /* reliable= */ true);
    assertThat(written()).isEqualTo("00023002");

    sends.handledThrough(1);
    sends.linkLost();
    sends.sendAgain(0);
    assertThat(written()).as("the acknowledgement alone").isEqualTo("0009240000000000000000");
  }

  private String written() {
    socket.runPendingTasks();
    var hex = new StringBuilder();
    for (ByteBuf bytes = socket.readOutbound(); bytes != null; bytes = socket.readOutbound()) {
      hex.append(ByteBufUtil.hexDump(bytes));
      bytes.release();
    }
    return hex.toString();
  }
}
