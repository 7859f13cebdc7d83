package io.sgs.wire.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that passes between a game and its clients or its back end. Each table is by name.
 *
 * @param format the version of this model, which is {@link #FORMAT}
 * @param version the version of the game's API, or 0 if it states none
 * @param raw whether the game has messages of its own in place of records
 */
public record Schema(
    int format,
    int version,
    int oldestVersion,
    Map<String, Request> requests,
    Map<String, Request> backOffice,
    Map<String, Type> events,
    Map<String, Type> mirrors,
    Map<String, Definition> types,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, RoomSchema> rooms,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.SET) boolean raw) {
  public static final int FORMAT = 1;

  /** The schema of a game that does not speak in records, before its rooms are added. */
  public static final Schema RAW =
      new Schema(FORMAT, 0, 0, Map.of(), Map.of(), Map.of(), Map.of(), Map.of(), Map.of(), true);

  /** The answer is null for a request that has none. */
  public record Request(
      List<String> formerNames, Type body, @JsonSetter(nulls = Nulls.SET) @Nullable Type answer) {
    Stream<Type> parts() {
      return answer == null ? Stream.of(body) : Stream.of(body, answer);
    }
  }

  /**
   * Reads what {@link #toJson} wrote.
   *
   * @throws IOException with a sentence for the user, if the text is anything else
   */
  public static Schema parse(String json) throws IOException {
    return SchemaJson.read(json);
  }

  /** Returns a copy with the rooms that {@code RoomSchemaWriter} has described. */
  public Schema withRooms(String json) throws IOException {
    return new Schema(
        format,
        version,
        oldestVersion,
        requests,
        backOffice,
        events,
        mirrors,
        types,
        SchemaJson.readRooms(json),
        raw);
  }

  public String toJson() {
    return SchemaJson.write(this);
  }

  /** Returns null unless the type is a named one. */
  @Nullable Definition definitionOf(Type type) {
    return type.name() == null ? null : types.get(type.name());
  }

  /**
   * The named types that the events, the mirrors and some requests reach.
   *
   * @throws IllegalArgumentException if one of them has no definition
   */
  SortedMap<String, Definition> typesReachedWith(Collection<Request> someRequests) {
    var reached = new TreeMap<String, Definition>();
    var unvisited = new ArrayDeque<>(events.values());
    unvisited.addAll(mirrors.values());
    someRequests.stream().flatMap(Request::parts).forEach(unvisited::add);
    for (Type type = unvisited.poll(); type != null; type = unvisited.poll()) {
      if (type.of() != null) {
        unvisited.add(type.of());
      } else if (type.name() != null && !reached.containsKey(type.name())) {
        if (!types.containsKey(type.name())) {
          throw new IllegalArgumentException("The type " + type.name() + " has no definition");
        }
        Definition definition = requireNonNull(types.get(type.name()));
        reached.put(type.name(), definition);
        definition.parts().forEach(unvisited::add);
      }
    }
    return reached;
  }
}
