package io.sgs.engine.world;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import io.sgs.engine.serial.Decoded;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Writes a world's records as JSON Lines. */
public final class WorldDump {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Decoded.MAX_JSON_DEPTH + 1).build())
          .build();

  private final StoredWorld world;
  private long damaged;

  public WorldDump(StoredWorld world) {
    this.world = world;
  }

  /**
   * Writes every record, and returns how many were damaged. A damaged record is written as its
   * bytes.
   */
  public long writeAll(OutputStream out, Progress progress) throws IOException {
    progress.begin("Dumping records");
    world.forEach(progress, stored -> write(stored, out));
    return damaged;
  }

  /** Writes one object's line, and returns false if there is no such object. */
  public boolean writeObject(long id, OutputStream out) throws IOException {
    Version stored = world.object(id);
    if (stored.isPresent()) {
      write(stored, out);
    }
    return stored.isPresent();
  }

  private void write(Version stored, OutputStream out) throws IOException {
    // The line is built in a buffer, so that a failure leaves no half line in the output.
    var line = new ByteArrayOutputStream();
    try (JsonGenerator json = start(stored, line)) {
      writeEntry(world.parse(stored), json);
    } catch (IOException failure) {
      damaged++;
      line.reset();
      try (JsonGenerator json = start(stored, line)) {
        json.writeStringField("damaged", failure.getMessage());
        json.writeBinaryField("key", stored.key().encode());
        json.writeBinaryField("stored", stored.bytes());
      }
    }
    line.write('\n');
    line.writeTo(out);
  }

  /** Closing the result ends the JSON object. */
  private JsonGenerator start(Version stored, OutputStream line) throws IOException {
    JsonGenerator json = JSON.createGenerator(line);
    json.writeStartObject();
    json.writeStringField("kind", ParsedRecord.kindOf(stored.key().space()));
    if (stored.key().space() == Space.OBJECT) {
      byte[] bytes = requireNonNull(stored.bytes());
      json.writeNumberField("id", stored.key().number());
      json.writeStringField("class", world.className(bytes));
      json.writeNumberField("bytes", bytes.length);
    }
    return json;
  }

  private static void writeEntry(ParsedRecord entry, JsonGenerator json) throws IOException {
    for (Map.Entry<String, Object> fact : entry.facts.entrySet()) {
      json.writeObjectField(fact.getKey(), fact.getValue());
    }
    Decoded serialized = entry.serialized();
    if (serialized != null) {
      json.writeFieldName(entry.facts.containsKey("owner") ? "identity" : "value");
      serialized.writeJson(json);
    }
  }
}
