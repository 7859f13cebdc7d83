package io.sgs.records;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What a client sent. It is read field by field, so that a bad body does not cost it its id. */
final class Envelope {
  @Nullable Long id;
  String name = "";
  JsonNode body = JsonNodeFactory.instance.objectNode();

  /** Why it is no request, if it is not. */
  @Nullable String fault;

  Envelope(ByteBuffer message) {
    try (JsonParser parser = Wire.JSON.createParser(Wire.bytesOf(message))) {
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
        read(parser.currentName(), parser.nextToken(), parser);
      }
      if (id == null || name.isEmpty() || parser.nextToken() != null) {
        fault = "A request is one object, with a whole number as id and a name as request.";
      }
    } catch (IOException malformed) {
      fault = explain(malformed);
    }
  }

  /** Says why a request could not be parsed, without repeating any of it. */
  static String explain(IOException malformed) {
    return malformed instanceof StreamConstraintsException
        ? "A body may be nested %d deep, with names of %d bytes and numbers of 1000 digits."
            .formatted(Wire.MAX_DEPTH, Wire.MAX_FIELD_NAME_BYTES)
        : "A request must be JSON in UTF-8, with no field given twice.";
  }

  private void read(String field, JsonToken value, JsonParser parser) throws IOException {
    if (field.equals("id") && value == JsonToken.VALUE_NUMBER_INT) {
      id = parser.getLongValue();
    } else if (field.equals("request") && value == JsonToken.VALUE_STRING) {
      name = parser.getText();
    } else if (field.equals("body") && value != JsonToken.VALUE_NULL) {
      body = Wire.JSON.readTree(parser);
    } else {
      parser.skipChildren();
    }
  }
}
