package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.wire.schema.Type;
import java.util.Set;

/**
 * How one Java type looks in JSON and in the schema. Both come from here, so they cannot disagree.
 *
 * <p>What a client asks and what a game sends are <em>strict</em>: no null unless it is declared,
 * and no unknown field. What was made by another version of the game is not: an old stored entry,
 * or what a Java client receives.
 */
interface Shape {
  JsonNode toJson(Object value, boolean strict);

  /** The result is immutable all the way down. */
  Object fromJson(JsonNode json, boolean strict);

  /** Adds each component, such as {@code Walker.skin}, that has a null which it does not allow. */
  default void findNulls(Object value, Set<String> places) {}

  /** The type as the schema has it. Named types are added to {@code declarations}. */
  Type describe(Declarations declarations);
}
