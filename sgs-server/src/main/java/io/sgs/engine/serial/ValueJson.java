package io.sgs.engine.serial;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes parsed values as JSON. The keys that it adds start with {@code @}, which no field's name
 * can. A shared value is written once, so the output stays in proportion to the stored bytes.
 */
final class ValueJson {
  private static final int LONGEST_REPEATED_STRING = 256;

  // The JDK's classes whose java.io form is shown as the fast form would be.
  private static final Set<String> BOXES =
      namesOf(
          Boolean.class,
          Byte.class,
          Short.class,
          Character.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);
  private static final Set<String> COLLECTIONS =
      namesOf(
          ArrayList.class, LinkedList.class, ArrayDeque.class, HashSet.class, LinkedHashSet.class);
  private static final Set<String> MAPS = namesOf(HashMap.class, LinkedHashMap.class);

  private final JsonGenerator json;
  private final Set<Object> shared;
  private final IdentityHashMap<Object, Integer> written = new IdentityHashMap<>(2);

  ValueJson(JsonGenerator json, Set<Object> shared) {
    this.json = json;
    this.shared = shared;
  }

  void write(@Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Character
        || (value instanceof String text
            && (text.length() <= LONGEST_REPEATED_STRING || !shared.contains(text)))) {
      json.writeString(value.toString());
    } else if (BOXES.contains(value.getClass().getName())) {
      json.writeObject(value);
    } else if (value instanceof Values.Instance box && BOXES.contains(box.className())) {
      write(box.levels().get(box.levels().size() - 1).fields().get(0));
    } else {
      json.writeStartObject();
      writeMembers(value);
      json.writeEndObject();
    }
  }

  private void writeMembers(Object value) throws IOException {
    if (value instanceof Values.Link link) {
      json.writeNumberField("@ref", link.objectId());
    } else if (value instanceof Values.Block block) {
      json.writeBinaryField("@bytes", block.bytes());
    } else if (value instanceof Values.Constant constant) {
      json.writeStringField("@class", constant.type().name());
      json.writeStringField("@value", constant.name());
    } else if (written.containsKey(value)) {
      json.writeNumberField("@same", written.get(value));
    } else {
      if (shared.contains(value)) {
        written.put(value, written.size() + 1);
        json.writeNumberField("@id", written.size());
      }
      json.writeStringField("@class", Decoded.classOf(value));
      writeState(value);
    }
  }

  private void writeState(Object value) throws IOException {
    if (value instanceof Values.Instance object) {
      writeInstance(object);
    } else if (value instanceof Values.Contents contents) {
      writeItems(contents.items(), contents.kind().isMap());
    } else if (value instanceof Values.Elements array) {
      writeItems(array.items(), false);
    } else if (value instanceof Values.ClassLiteral literal) {
      json.writeStringField("@value", literal.name());
    } else if (value instanceof Collection || value instanceof Map) {
      writeItems(List.of(), value instanceof Map); // Only empty collections are leaves.
    } else if (value instanceof byte[] bytes) {
      json.writeBinaryField("@bytes", bytes);
    } else if (value instanceof Random random) {
      var state = new Output();
      state.open(Integer.MAX_VALUE);
      RandomState.write(random, state);
      json.writeBinaryField("@bytes", state.toByteArray());
    } else if (value.getClass().isArray()) {
      json.writeArrayFieldStart("@items");
      for (int i = 0; i < Array.getLength(value); i++) {
        write(Array.get(value, i));
      }
      json.writeEndArray();
    } else {
      json.writeStringField(
          "@value", (value instanceof Date date ? date.toInstant() : value).toString());
    }
  }

  private void writeInstance(Values.Instance object) throws IOException {
    List<Values.Level> levels = object.levels();
    boolean map = MAPS.contains(object.className());
    if (map || COLLECTIONS.contains(object.className())) {
      writeItems(
          levels.get(0).custom().stream().filter(item -> !(item instanceof Values.Block)).toList(),
          map);
      return;
    }
    // A name that a subclass also uses is qualified by its class.
    var lastUse = new HashMap<String, Integer>();
    for (int at = 0; at < levels.size(); at++) {
      for (String name : namesIn(levels.get(at))) {
        lastUse.put(name, at);
      }
    }
    for (int at = 0; at < levels.size(); at++) {
      Values.Level level = levels.get(at);
      List<String> names = namesIn(level);
      for (int i = 0; i < names.size(); i++) {
        String name = names.get(i);
        boolean hidden = lastUse.getOrDefault(name, at) > at;
        json.writeFieldName(hidden ? level.type().name() + "." + name : name);
        if (i < level.fields().size()) {
          write(level.fields().get(i));
        } else {
          writeArray(level.custom());
        }
      }
    }
  }

  private static List<String> namesIn(Values.Level level) {
    var names = new ArrayList<String>();
    for (int i = 0; i < level.fields().size(); i++) {
      names.add(level.type().description().fields().get(i).name());
    }
    if (!level.custom().isEmpty()) {
      names.add("@data");
    }
    return names;
  }

  private void writeItems(List<@Nullable Object> items, boolean paired) throws IOException {
    if (!paired) {
      json.writeFieldName("@items");
      writeArray(items);
      return;
    }
    json.writeArrayFieldStart("@entries");
    for (int i = 0; i < items.size(); i += 2) {
      writeArray(items.subList(i, Math.min(items.size(), i + 2)));
    }
    json.writeEndArray();
  }

  private void writeArray(List<@Nullable Object> items) throws IOException {
    json.writeStartArray();
    for (Object item : items) {
      write(item);
    }
    json.writeEndArray();
  }

  private static Set<String> namesOf(Class<?>... types) {
    return Arrays.stream(types).map(Class::getName).collect(Collectors.toUnmodifiableSet());
  }
}
