package io.sgs.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A client's copy of the maps of one kind that it is subscribed to. Any thread may read it, and
 * never sees a part of a transaction. If several maps have a key, the one with the least id shows.
 *
 * @param <V> the record that the maps hold
 */
public final class Mirror<V extends Record> {
  private final Object lock;
  private final Replica replica;
  private final Class<V> type;

  Mirror(Object lock, Replica replica, Class<V> type) {
    this.lock = lock;
    this.replica = replica;
    this.type = type;
  }

  /** Returns a key's value, or null. */
  public @Nullable V get(String key) {
    JsonNode json;
    synchronized (lock) {
      json = replica.visible.get(key);
    }
    return json == null ? null : decode(json);
  }

  /** A copy of all entries, in the order in which they came. */
  public Map<String, V> entries() {
    Map<String, JsonNode> copy;
    synchronized (lock) {
      copy = new LinkedHashMap<>(replica.visible);
    }
    var entries = new LinkedHashMap<String, V>();
    copy.forEach((key, json) -> entries.put(key, decode(json)));
    return Collections.unmodifiableMap(entries);
  }

  /** How many entries it has. */
  public int size() {
    synchronized (lock) {
      return replica.visible.size();
    }
  }

  /** The ids of the maps that it shows, sorted. */
  public List<String> maps() {
    synchronized (lock) {
      return replica.ids();
    }
  }

  /** Whether it shows at least one map, and all of each. */
  public boolean isReady() {
    synchronized (lock) {
      return replica.isReady();
    }
  }

  /** Adds a listener for what happens from now on, and returns what removes it. */
  public Runnable listen(MirrorListener<? super V> listener) {
    requireNonNull(listener, "listener");
    return replica.watchers.add(
        new Replica.Watcher(change -> tell(listener, change), listener::ready, listener::updated));
  }

  private void tell(MirrorListener<? super V> listener, Replica.Change change) {
    if (change.previous() == null) {
      listener.added(change.key(), decode(requireNonNull(change.value())));
    } else if (change.value() == null) {
      listener.removed(change.key(), decode(change.previous()));
    } else {
      listener.changed(change.key(), decode(change.value()), decode(change.previous()));
    }
  }

  private V decode(JsonNode json) {
    return type.cast(RecordShape.of(type).fromJson(json, false));
  }
}
