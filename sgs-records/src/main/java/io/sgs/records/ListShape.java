package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.sgs.wire.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A list is an array. */
record ListShape(Slot element) implements Shape {
  @Override
  public JsonNode toJson(Object value, boolean strict) {
    ArrayNode json = JsonNodeFactory.instance.arrayNode();
    try {
      for (Object each : (List<?>) value) {
        json.add(element.toJson(each, strict));
      }
    } catch (Mismatch mismatch) {
      throw mismatch.atIndex(json.size());
    }
    return json;
  }

  @Override
  public Object fromJson(JsonNode json, boolean strict) {
    if (!json.isArray()) {
      throw new Mismatch("must be an array");
    }
    List<@Nullable Object> elements = new ArrayList<>(json.size());
    try {
      for (JsonNode each : json) {
        elements.add(element.fromJson(each, strict));
      }
    } catch (Mismatch mismatch) {
      throw mismatch.atIndex(elements.size());
    }
    // Immutable, open to nulls, and stored in the fast form.
    return elements.stream().toList();
  }

  @Override
  public void findNulls(Object value, Set<String> places) {
    ((List<?>) value).forEach(each -> element.findNulls(each, places));
  }

  @Override
  public Type describe(Declarations declarations) {
    return Type.listOf(element.describe(declarations));
  }
}
