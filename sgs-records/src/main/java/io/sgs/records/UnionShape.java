package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.wire.schema.Definition;
import io.sgs.wire.schema.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A sealed interface is one of its records, with that record's name in the field {@code type}. */
final class UnionShape implements Shape {
  private static final String TAG = "type";

  private final Class<?> type;
  private final Map<String, RecordShape> members = new LinkedHashMap<>();

  private UnionShape(Class<?> type) {
    this.type = type;
  }

  static UnionShape of(Class<?> type) {
    var union = new UnionShape(type);
    union.addMembersOf(type);
    return union;
  }

  private void addMembersOf(Class<?> sealed) {
    for (Class<?> permitted : sealed.getPermittedSubclasses()) {
      if (permitted.isInterface() && permitted.isSealed()) {
        addMembersOf(permitted);
        continue;
      }
      RecordShape member = RecordShape.of(permitted);
      RecordShape namesake = members.put(member.name(), member);
      if ((namesake != null && namesake != member) || member.componentNames().contains(TAG)) {
        throw new IllegalArgumentException(
            "%s cannot be told from the other records of %s. Give it a name of its own, and no component named type."
                .formatted(permitted.getName(), type.getSimpleName()));
      }
    }
  }

  @Override
  public JsonNode toJson(Object value, boolean strict) {
    RecordShape member = RecordShape.of(value.getClass());
    return member.toJson(value, strict).put(TAG, member.name());
  }

  @Override
  public Object fromJson(JsonNode json, boolean strict) {
    RecordShape member = members.get(json.path(TAG).textValue());
    if (member == null) {
      throw Mismatch.notAmong(members.keySet(), json.path(TAG), strict).inField(TAG);
    }
    return member.fromJson(json, strict, TAG);
  }

  @Override
  public void findNulls(Object value, Set<String> places) {
    RecordShape.of(value.getClass()).findNulls(value, places);
  }

  @Override
  public Type describe(Declarations declarations) {
    return declarations.declare(
        type,
        () ->
            new Definition.Union(
                members.values().stream().map(member -> caseOf(member, declarations)).toList()));
  }

  /** A case with no fields needs no type of its own, so two unions may each have a None. */
  private static Definition.Case caseOf(RecordShape member, Declarations declarations) {
    return new Definition.Case(
        member.name(), member.componentNames().isEmpty() ? null : member.describe(declarations));
  }
}
