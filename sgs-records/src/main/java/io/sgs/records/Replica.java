package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The JSON behind the mirror of one kind. Its client's lock guards it. */
final class Replica {
  record Change(String key, @Nullable JsonNode value, @Nullable JsonNode previous) {}

  record Watcher(Consumer<Change> changed, Runnable ready, Runnable updated) {}

  final Map<String, JsonNode> visible = new LinkedHashMap<>();
  final Audience<Watcher> watchers = new Audience<>();

  private final Map<String, Map<String, JsonNode>> maps = new TreeMap<>();
  private final Set<String> loading = new HashSet<>();
  private final Map<Class<?>, Mirror<?>> mirrors = new HashMap<>();

  @SuppressWarnings("unchecked") // Each mirror is kept under its own type.
  <V extends Record> Mirror<V> mirrorOf(Object lock, String kind, Class<V> type) {
    return (Mirror<V>) mirrors.computeIfAbsent(type, first -> new Mirror<>(lock, this, kind, type));
  }

  List<String> ids() {
    return List.copyOf(maps.keySet());
  }

  boolean isLoading() {
    return !loading.isEmpty();
  }

  boolean isReady() {
    return !maps.isEmpty() && loading.isEmpty();
  }

  /** Applies one transaction's updates, and adds the calls that listeners are owed. */
  void apply(List<JsonNode> updates, List<Runnable> calls) {
    boolean waited = !isReady();
    Set<String> touched = new LinkedHashSet<>();
    for (JsonNode update : updates) {
      waited |= update.path("open").asBoolean();
      apply(update, touched);
    }
    for (Change change : reveal(touched)) {
      mirrors.values().forEach(mirror -> mirror.recount(change));
      watchers.owe(calls, watcher -> watcher.changed.accept(change));
    }
    if (waited && isReady()) {
      watchers.owe(calls, watcher -> watcher.ready.run());
    }
    watchers.owe(calls, watcher -> watcher.updated.run());
  }

  private void apply(JsonNode update, Set<String> touched) {
    String id = update.path("map").asText();
    boolean opens = update.path("open").asBoolean();
    if (opens || update.path("close").asBoolean()) {
      touched.addAll(maps.getOrDefault(id, Map.of()).keySet());
      maps.remove(id);
      loading.remove(id);
    }
    if (opens) {
      maps.put(id, new HashMap<>());
      loading.add(id);
    }
    Map<String, JsonNode> map = maps.get(id);
    if (map == null) {
      return;
    }
    for (JsonNode pair : update.path("entries")) {
      String key = pair.path(0).asText();
      touched.add(key);
      if (pair.path(1).isObject()) {
        map.put(key, pair.path(1));
      } else {
        map.remove(key);
      }
    }
    if (update.path("complete").asBoolean()) {
      loading.remove(id);
    }
  }

  private List<Change> reveal(Set<String> keys) {
    var changes = new ArrayList<Change>();
    for (String key : keys) {
      JsonNode value =
          maps.values().stream()
              .map(map -> map.get(key))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      JsonNode previous = value == null ? visible.remove(key) : visible.put(key, value);
      if (!Objects.equals(value, previous)) {
        changes.add(new Change(key, value, previous));
      }
    }
    return changes;
  }

  /** The session is over. */
  void closeAll(List<Runnable> calls) {
    if (!maps.isEmpty()) {
      apply(
          ids().stream()
              .<JsonNode>map(
                  id -> JsonNodeFactory.instance.objectNode().put("map", id).put("close", true))
              .toList(),
          calls);
    }
  }
}
