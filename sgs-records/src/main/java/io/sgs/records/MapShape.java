package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sgs.wire.schema.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map with string keys is an object. */
record MapShape(Slot value) implements Shape {
  @Override
  public JsonNode toJson(Object map, boolean strict) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
      if (!(entry.getKey() instanceof String key)) {
        throw new Mismatch("has a null key");
      }
      try {
        json.set(key, value.toJson(entry.getValue(), strict));
      } catch (Mismatch mismatch) {
        throw mismatch.inField(key);
      }
    }
    return json;
  }

  @Override
  public Object fromJson(JsonNode json, boolean strict) {
    if (!json.isObject()) {
      throw new Mismatch("must be an object");
    }
    // Map.copyOf would lose the order, and be slow on keys that a player chose to collide.
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      try {
        map.put(entry.getKey(), value.fromJson(entry.getValue(), strict));
      } catch (Mismatch mismatch) {
        throw mismatch.inField(entry.getKey());
      }
    }
    return Collections.unmodifiableMap(map);
  }

  @Override
  public void findNulls(Object map, Set<String> places) {
    ((Map<?, ?>) map).values().forEach(each -> value.findNulls(each, places));
  }

  @Override
  public Type describe(Declarations declarations) {
    return Type.mapOf(value.describe(declarations));
  }
}
