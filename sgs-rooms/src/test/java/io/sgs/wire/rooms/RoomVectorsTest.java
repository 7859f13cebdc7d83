package io.sgs.wire.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sgs.wire.MalformedFrameException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The Java side passes the vectors that the browser's does. */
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

  private static Map<String, Object> fields(Kind kind, IntFunction<Object> values) {
    var fields = new HashMap<String, Object>();
    IntStream.range(0, kind.fields().size())
        .forEach(i -> fields.put(kind.fields().get(i).name(), values.apply(i)));
    return fields;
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

  @TestFactory
  Stream<DynamicTest> state() {
    return VECTORS
        .get("state")
        .valueStream()
        .map(
            run -> DynamicTest.dynamicTest(run.get("name").asText(), () -> play(run.get("steps"))));
  }

  private static void play(JsonNode steps) {
    var decoder = new StateDecoder(WELCOME.schema());
    for (JsonNode step : steps) {
      if (step.has("malformed")) {
        assertThatThrownBy(() -> decoder.read(readerOf(step.get("packet"))))
            .isInstanceOf(MalformedFrameException.class);
        return;
      }
      decoder.read(readerOf(step.get("packet")));
      List<?> entities =
          decoder.entities().stream()
              .sorted(Comparator.comparingInt(EntityState::id))
              .map(
                  state ->
                      Map.of(
                          "id",
                          state.id(),
                          "kind",
                          state.kind().name(),
                          "owned",
                          state.owned(),
                          "fields",
                          fields(state.kind(), state::get)))
              .toList();
      assertMatches(
          Map.of(
              "packet",
              step.get("packet"),
              "entities",
              entities,
              "newest",
              decoder.newest(),
              "missed",
              decoder.missed()),
          step);
    }
  }

  @Test
  void events() {
    List<RoomEvent> events =
        RoomEvent.readAll(readerOf(VECTORS.at("/events/packet")), WELCOME.schema());

    assertMatches(
        events.stream()
            .map(
                event ->
                    Map.of(
                        "tick",
                        event.tick(),
                        "name",
                        event.kind().name(),
                        "body",
                        fields(event.kind(), i -> event.values()[i])))
            .toList(),
        VECTORS.at("/events/expected"));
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
