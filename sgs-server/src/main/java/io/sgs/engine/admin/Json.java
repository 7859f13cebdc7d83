package io.sgs.engine.admin;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.engine.web.Responses;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes reports: records of strings, numbers, booleans, lists and other records. */
final class Json {
  static final String TYPE = "application/json";

  private static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  static FullHttpResponse response(Object report) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      write(report, json);
    } catch (ReflectiveOperationException bug) {
      throw new IllegalStateException(bug);
    }
    return Responses.of(HttpResponseStatus.OK, TYPE, bytes.toByteArray());
  }

  private static void write(@Nullable Object value, JsonGenerator json)
      throws IOException, ReflectiveOperationException {
    if (value instanceof Record record) {
      json.writeStartObject();
      for (RecordComponent component : record.getClass().getRecordComponents()) {
        json.writeFieldName(component.getName());
        write(component.getAccessor().invoke(record), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object item : list) {
        write(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
