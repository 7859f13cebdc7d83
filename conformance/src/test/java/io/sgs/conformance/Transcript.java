package io.sgs.conformance;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * One transcript, with its parts filled in.
 *
 * @param game the real game against which it can be replayed, or empty
 * @param file holds the examples of the variables
 */
record Transcript(String name, String game, ObjectNode start, List<JsonNode> steps, JsonNode file) {
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

  static List<Transcript> all() throws IOException {
    var all = new ArrayList<Transcript>();
    try (Stream<Path> paths = Files.list(Path.of("transcripts"))) {
      for (Path path : paths.sorted().toList()) {
        String topic = path.getFileName().toString().replace(".json", "");
        JsonNode file = JSON.readTree(path.toFile());
        file.get("transcripts").forEach(each -> all.add(of(topic, file, each)));
        if (topic.equals("rooms")) {
          RoomVectors.asTranscripts().forEach(each -> all.add(of("room vectors", file, each)));
        }
      }
    }
    return all;
  }

  private static Transcript of(String topic, JsonNode file, JsonNode source) {
    ObjectNode start = file.get("start").deepCopy();
    source.path("start").forEachEntry(start::set);
    return new Transcript(
        topic + ": " + source.get("name").asText(),
        source.path("game").asText(),
        start,
        expand(source.get("steps"), file.path("parts")),
        file);
  }

  private static List<JsonNode> expand(JsonNode steps, JsonNode parts) {
    var expanded = new ArrayList<JsonNode>();
    for (JsonNode step : steps) {
      if (!step.has("include")) {
        expanded.add(step);
        continue;
      }
      JsonNode part = parts.get(step.get("include").asText());
      for (int i = 0; i < step.path("times").asInt(1); i++) {
        expanded.addAll(expand(requireNonNull(part, () -> "No part fits " + step), parts));
      }
    }
    return expanded;
  }

  /** A step's value may be one item or a list of them. */
  static List<JsonNode> oneOrMany(JsonNode value) {
    return value.isArray() ? value.valueStream().toList() : List.of(value);
  }

  /** Gives each step to a role, and names the step that fails. */
  void play(ThrowingConsumer<JsonNode> role) {
    for (int i = 0; i < steps.size(); i++) {
      try {
        role.accept(steps.get(i));
      } catch (Throwable failure) {
        throw new AssertionError(
            "%s%n  Step %d: %s%n  %s".formatted(name, i + 1, steps.get(i), failure), failure);
      }
    }
  }
}
