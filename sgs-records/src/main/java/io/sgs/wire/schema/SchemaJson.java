package io.sgs.wire.schema;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** A schema as a file. The text is the same on every platform, so that it can be committed. */
final class SchemaJson {
  /** A member may be missing only if it says so itself. A later release may add members. */
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private static final DefaultIndenter LINES = new DefaultIndenter("  ", "\n");
  private static final DefaultPrettyPrinter LAYOUT =
      new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEmptySeparator("")
                  .withArrayEmptySeparator(""))
          .withObjectIndenter(LINES)
          .withArrayIndenter(LINES);

  private SchemaJson() {}

  static String write(Schema schema) {
    try {
      return JSON.writer(LAYOUT).writeValueAsString(schema) + "\n";
    } catch (JsonProcessingException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  static Map<String, RoomSchema> readRooms(String text) throws IOException {
    return JSON.readerForMapOf(RoomSchema.class).readValue(text);
  }

  static Schema read(String text) throws IOException {
    try {
      JsonNode json = JSON.readTree(text);
      int format = json.path("format").asInt();
      if (format > Schema.FORMAT) {
        throw new IOException(
            "It has format %d, and this release reads %d. Use the release of SGS that wrote it."
                .formatted(format, Schema.FORMAT));
      } else if (format != Schema.FORMAT) {
        throw new IllegalArgumentException("It has no format");
      }
      Schema schema = JSON.treeToValue(json, Schema.class);
      // These walks prove that every name has a definition.
      var unused = schema.typesReachedWith(schema.requests().values());
      unused = schema.typesReachedWith(schema.backOffice().values());
      return schema;
    } catch (JsonProcessingException | IllegalArgumentException damaged) {
      throw new IOException(
          "It is not a schema (%s). Write one with: sgs types FILE api.json"
              .formatted(
                  damaged instanceof JsonProcessingException syntax
                      ? syntax.getOriginalMessage()
                      : damaged.getMessage()),
          damaged);
    }
  }
}
