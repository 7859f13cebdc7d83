package io.sgs.wire.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * The server's codecs agree with the vectors. The conformance suite runs those of state and events.
 */
class RoomVectorsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  static final JsonNode VECTORS = load();
  static final Welcome WELCOME = Welcome.read(readerOf(VECTORS.get("welcome")));

  /** JSON has one type of number. */
  private static final Comparator<JsonNode> BY_VALUE =
      (one, other) ->
          one.equals(other)
                  || (one.isNumber() && other.isNumber() && one.asDouble() == other.asDouble())
              ? 0
              : 1;

  private static JsonNode load() {
    try {
      return JSON.readTree(Path.of("../api/room-vectors.json").toFile());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static byte[] bytesOf(JsonNode hex) {
    return HexFormat.of().parseHex(hex.asText().replace(" ", ""));
  }

  private static PacketReader readerOf(JsonNode hex) {
    return new PacketReader(bytesOf(hex));
  }

  private static void assertMatches(Object actual, JsonNode expected) {
    JsonNode tree = JSON.valueToTree(actual);
    assertThat(tree.equals(BY_VALUE, expected)).as("%s should be %s", tree, expected).isTrue();
  }

  @Test
  void theWelcome() {
    assertMatches(
        Map.of(
            "id",
            WELCOME.roomId(),
            "rewinds",
            WELCOME.rewinds(),
            "ticksPerSecond",
            WELCOME.ticksPerSecond()),
        VECTORS.get("room"));
    assertThat(WELCOME.encode(7)).isEqualTo(bytesOf(VECTORS.get("welcome")));
  }

  @Test
  void inputs() {
    for (JsonNode vector : VECTORS.get("inputs")) {
      InputPacket packet =
          InputPacket.read(readerOf(vector.get("packet")), WELCOME.schema().input());

      assertMatches(
          Map.of(
              "packet",
              vector.get("packet"),
              "acknowledged",
              packet.acknowledged(),
              "missed",
              packet.missed(),
              "inputs",
              packet.inputs()),
          vector);
      assertThat(packet.encode(7, WELCOME.schema().input()))
          .isEqualTo(bytesOf(vector.get("packet")));
    }
  }
}
