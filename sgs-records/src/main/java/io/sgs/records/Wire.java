package io.sgs.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The layer's messages, as docs/reference/records-protocol.md specifies them. */
final class Wire {
  /** Starts the name of each of the layer's bindings and channels. */
  static final String PREFIX = "sgs.records/";

  // The requests that the layer answers itself. No record's name has a slash.
  static final String MORE = "sgs/more";
  static final String SYNC = "sgs/sync";
  static final String KIND = "sgs/kind";
  static final String VERSION = "sgs/version";

  static final String UNKNOWN_REQUEST = "unknown_request";
  static final String UNKNOWN_KIND = "unknown_kind";
  static final String BAD_REQUEST = "bad_request";
  static final String CLIENT_TOO_OLD = "client_too_old";
  static final String INTERNAL = "internal";

  static final int MAX_MESSAGE_BYTES = 65_524;
  static final int MAX_DEPTH = 32;
  static final int MAX_FIELD_NAME_BYTES = 1024;

  private static final int MAX_ERROR_LENGTH = 1000;

  /**
   * Reads what clients send, and writes everything. Jackson keeps the field names that it meets.
   */
  static final ObjectMapper JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                  .disable(JsonFactory.Feature.CHARSET_DETECTION)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(1 + MAX_DEPTH)
                          .maxNameLength(MAX_FIELD_NAME_BYTES)
                          .build())
                  .streamWriteConstraints(
                      StreamWriteConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

  private Wire() {}

  static byte[] encode(JsonNode value) {
    if (value.isNull()) {
      // Most requests have no answer, and are spared the cost of setting up a generator.
      return "null".getBytes(UTF_8);
    }
    try {
      return JSON.writeValueAsBytes(value);
    } catch (JsonProcessingException tooDeep) {
      throw new IllegalArgumentException(
          "A value may be nested at most %d deep. Flatten it.".formatted(MAX_DEPTH), tooDeep);
    }
  }

  static byte[] quote(String text) {
    return encode(TextNode.valueOf(text));
  }

  static ByteBuffer request(long id, String name, JsonNode body) {
    return message("{\"id\":" + id + ",\"request\":" + TextNode.valueOf(name) + ",\"body\":", body);
  }

  static ByteBuffer answer(long id, JsonNode body) {
    return message("{\"id\":" + id + ",\"body\":", body);
  }

  static ByteBuffer error(@Nullable Long id, String code, String message, @Nullable String field) {
    ObjectNode error =
        JSON.createObjectNode()
            .put("code", code)
            .put("message", shorten(message, MAX_ERROR_LENGTH));
    if (field != null) {
      error.put("field", shorten(field, MAX_ERROR_LENGTH));
    }
    return message("{\"id\":" + id + ",\"error\":", error);
  }

  static ByteBuffer event(Record event) {
    RecordShape shape = RecordShape.of(event.getClass());
    return message("{\"event\":\"" + shape.name() + "\",\"body\":", shape.toJson(event, true));
  }

  static ByteBuffer end() {
    return ByteBuffer.wrap("{\"end\":true}".getBytes(UTF_8));
  }

  private static ByteBuffer message(String opening, JsonNode last) {
    byte[] head = opening.getBytes(UTF_8);
    byte[] tail = encode(last);
    int length = head.length + tail.length + 1;
    if (length > MAX_MESSAGE_BYTES) {
      throw new IllegalArgumentException(
          "As JSON it takes %d bytes, over the limit of %d. Send it in parts, or use a mirrored map."
              .formatted(length, MAX_MESSAGE_BYTES));
    }
    return ByteBuffer.allocate(length).put(head).put(tail).put((byte) '}').flip();
  }

  static byte[] bytesOf(ByteBuffer message) {
    byte[] bytes = new byte[message.remaining()];
    message.get(message.position(), bytes);
    return bytes;
  }

  static String shorten(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length);
  }
}
