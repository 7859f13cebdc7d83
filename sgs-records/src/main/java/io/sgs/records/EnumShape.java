package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.sgs.wire.schema.Definition;
import io.sgs.wire.schema.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A constant travels as its name. */
final class EnumShape implements Shape {
  private final Class<?> type;
  private final Map<String, Object> constants = new LinkedHashMap<>();

  EnumShape(Class<?> type) {
    this.type = type;
    for (Object constant : type.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), constant);
    }
  }

  @Override
  public JsonNode toJson(Object value, boolean strict) {
    return TextNode.valueOf(((Enum<?>) value).name());
  }

  @Override
  public Object fromJson(JsonNode json, boolean strict) {
    Object constant = constants.get(json.textValue());
    if (constant == null) {
      throw Mismatch.notAmong(constants.keySet(), json, strict);
    }
    return constant;
  }

  @Override
  public Type describe(Declarations declarations) {
    return declarations.declare(
        type, () -> new Definition.Enumeration(List.copyOf(constants.keySet())));
  }
}
