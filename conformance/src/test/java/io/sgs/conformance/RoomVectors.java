package io.sgs.conformance;

import static io.sgs.conformance.Transcript.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Turns {@code api/room-vectors.json} into transcripts that use the parts of {@code rooms.json}.
 */
final class RoomVectors {
  private RoomVectors() {}

  static List<JsonNode> asTranscripts() throws IOException {
    JsonNode vectors = JSON.readTree(new File("../api/room-vectors.json"));
    var transcripts = new ArrayList<JsonNode>();
    for (JsonNode run : vectors.get("state")) {
      ArrayNode steps = begin(run.get("name").asText(), vectors, transcripts);
      for (JsonNode vector : run.get("steps")) {
        send(steps, vector.get("packet"));
        if (vector.has("malformed")) {
          look(steps).put("id", 0).putArray("bats");
        } else {
          expectEntities(look(steps).set("id", vectors.at("/room/id")), vector.get("entities"));
          expectAcknowledgement(steps, vector);
        }
      }
    }
    ArrayNode steps = begin("events", vectors, transcripts);
    send(steps, vectors.at("/state/0/steps/0/packet"));
    look(steps);
    send(steps, vectors.at("/events/packet"));
    ArrayNode heard = look(steps).putArray("heard");
    vectors.at("/events/expected").forEach(event -> heard.add(event.get("body")));
    return transcripts;
  }

  private static ArrayNode begin(String name, JsonNode vectors, List<JsonNode> transcripts) {
    ObjectNode transcript = JSON.createObjectNode().put("name", name);
    transcripts.add(transcript);
    ArrayNode steps = transcript.putArray("steps");
    steps.addObject().put("include", "log in");
    send(steps, vectors.get("welcome"));
    return steps;
  }

  private static void send(ArrayNode steps, JsonNode packet) {
    steps.addObject().put("server", "[60 " + packet.asText() + "]");
  }

  /** Returns the pattern for what the program sees, to which the caller adds. */
  private static ObjectNode look(ArrayNode steps) {
    steps.addObject().put("include", "look");
    return steps.addObject().putArray("told").add("room").addObject().put("...", "*");
  }

  private static void expectEntities(ObjectNode seen, JsonNode entities) {
    ArrayNode bats = seen.putNull("score").putArray("bats");
    for (JsonNode entity : entities) {
      ObjectNode fields = entity.get("fields").deepCopy();
      if (entity.get("kind").asText().equals("Bat")) {
        bats.add(fields.setAll(Map.of("id", entity.get("id"), "mine", entity.get("owned"))));
      } else {
        seen.setAll(fields);
      }
    }
  }

  /** An input makes the client say at once which packets it has. */
  private static void expectAcknowledgement(ArrayNode steps, JsonNode vector) {
    String numbers = unsigned(vector.get("newest")) + unsigned(vector.get("missed"));
    steps.addObject().putArray("call").add("input").addObject().put("dx", 0).put("fire", false);
    steps.addObject().put("client", "[60 02 07 " + numbers + " ...]");
  }

  private static String unsigned(JsonNode number) {
    var hex = new StringBuilder();
    long rest = number.asLong();
    for (; rest >= 0x80; rest >>= 7) {
      hex.append("%02x".formatted(0x80 | (rest & 0x7f)));
    }
    return hex + "%02x".formatted(rest);
  }
}
