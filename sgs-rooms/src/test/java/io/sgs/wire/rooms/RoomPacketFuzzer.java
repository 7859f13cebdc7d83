package io.sgs.wire.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.sgs.client.RoomTransport;
import io.sgs.rooms.client.RoomClient;
import io.sgs.wire.MalformedFrameException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** Packets from either side. An input is any number of them, each after a 16-bit length. */
class RoomPacketFuzzer {
  private static final class Bat {}

  private static byte[] join(Stream<JsonNode> packets) {
    var out = new ByteArrayOutputStream();
    for (byte[] packet : packets.map(RoomVectorsTest::bytesOf).toList()) {
      out.write(packet.length >> 8);
      out.write(packet.length);
      out.writeBytes(packet);
    }
    return out.toByteArray();
  }

  private static List<byte[]> split(byte[] bytes) {
    var packets = new ArrayList<byte[]>();
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.remaining() >= 2; ) {
      var packet = new byte[Math.min(in.getChar(), in.remaining())];
      in.get(packet);
      packets.add(packet);
    }
    return packets;
  }

  static Stream<byte[]> fromServer() {
    JsonNode vectors = RoomVectorsTest.VECTORS;
    return vectors
        .get("state")
        .valueStream()
        .map(
            run ->
                join(
                    Stream.concat(
                        Stream.of(vectors.get("welcome"), vectors.at("/events/packet")),
                        run.findValues("packet").stream())));
  }

  /** A client either shows the room, or says that the server broke the protocol. */
  @MethodSource
  @FuzzTest
  void fromServer(byte[] bytes) {
    var listeners = new ArrayList<RoomTransport.Listener>();
    var clock = new AtomicLong();
    var client =
        new RoomClient(
            new RoomTransport() {
              @Override
              public void listen(RoomTransport.Listener listener) {
                listeners.add(listener);
              }

              @Override
              public void send(byte[] packet) {
                assertThat(packet.length).isLessThanOrEqualTo(Packets.MAX_BYTES);
              }
            },
            () -> clock.addAndGet(20_000_000));
    client.entities(Bat.class);
    for (byte[] packet : split(bytes)) {
      listeners.get(0).received(packet);
      try {
        client.update();
        assertThat(client.team() + client.tick()).isFinite();
      } catch (IllegalStateException refusal) {
        assertThat(refusal).hasCauseInstanceOf(MalformedFrameException.class);
      }
    }
  }

  @Test
  void aSeatOfAnotherKindHasNoTeam() {
    var seatAsBat = new TextNode("04 07 01 01 64 00 00 00 01 01 00 02 00 00");
    fromServer(join(Stream.of(RoomVectorsTest.VECTORS.get("welcome"), seatAsBat)));
  }

  static Stream<byte[]> fromClient() {
    return RoomVectorsTest.VECTORS
        .get("inputs")
        .valueStream()
        .map(input -> join(Stream.of(input.get("packet"))));
  }

  /** No value outside its range gets through, and no acknowledgement upsets the encoder. */
  @MethodSource
  @FuzzTest
  void fromClient(byte[] bytes) {
    var encoder = new StateEncoder(7);
    var layout = new EntityHistory.Layout(2, 1, new int[] {1, 1, 1}, 0);
    var entity = new EntityHistory(2, layout);
    long tick = 0;
    for (byte[] packet : split(bytes)) {
      for (int i = 0; i < 7; i++) {
        entity.record(++tick, new long[] {tick});
        encoder.see(entity, EntityHistory.EVERYONE, 1);
        encoder.encode(new StateEncoder.Header(tick, 0, 0), tick, new PacketWriter());
      }
      try {
        InputPacket read =
            InputPacket.read(new PacketReader(packet), RoomVectorsTest.WELCOME.schema().input());
        encoder.acknowledge(read.acknowledged(), read.missed(), tick);
        assertThat(read.inputs()).allMatch(input -> Math.abs((Double) input.values()[0]) <= 1);
      } catch (MalformedFrameException refusal) {
        return;
      }
    }
  }
}
