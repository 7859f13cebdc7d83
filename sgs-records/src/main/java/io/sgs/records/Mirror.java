package io.sgs.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A client's copy of the maps of one kind that it is subscribed to. Any thread may read it, and
 * never sees a part of a transaction. If several maps have a key, the one with the least id shows.
 *
 * <p>An entry that does not fit this client's record, such as one with a newer enum constant, is
 * left out, and the first is logged.
 *
 * @param <V> the record that the maps hold
 */
public final class Mirror<V extends Record> {
  private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);

  private final Object lock;
  private final Replica replica;
  private final String kind;
  private final Class<V> type;
  private final AtomicBoolean warned = new AtomicBoolean();

  // Guarded by the lock. With these, size() decodes only what has changed since its last call.
  private Set<String> uncounted = new HashSet<>();
  private final Set<String> leftOut = new HashSet<>();

  /** Call this under the lock. */
  Mirror(Object lock, Replica replica, String kind, Class<V> type) {
    this.kind = kind;
    this.lock = lock;
    this.replica = replica;
    this.type = type;
    uncounted.addAll(replica.visible.keySet());
  }

  /** Returns a key's value, or null. */
  public @Nullable V get(String key) {
    JsonNode json;
    synchronized (lock) {
      json = replica.visible.get(key);
    }
    return decode(json);
  }

  /** A copy of all entries, in the order in which they came. */
  public Map<String, V> entries() {
    Map<String, JsonNode> copy;
    synchronized (lock) {
      copy = new LinkedHashMap<>(replica.visible);
    }
    var entries = new LinkedHashMap<String, V>();
    copy.forEach(
        (key, json) -> {
          V value = decode(json);
          if (value != null) {
            entries.put(key, value);
          }
        });
    return Collections.unmodifiableMap(entries);
  }

  /** How many entries it has. */
  public int size() {
    synchronized (lock) {
      for (String key : uncounted) {
        if (decode(replica.visible.get(key)) == null) {
          leftOut.add(key);
        }
      }
      uncounted = new HashSet<>(); // A set that is only cleared keeps its largest table.
      return replica.visible.size() - leftOut.size();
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

  /** The replica calls this under the lock. */
  void recount(Replica.Change change) {
    leftOut.remove(change.key());
    if (change.value() == null) {
      uncounted.remove(change.key());
    } else {
      uncounted.add(change.key());
    }
  }

  /** An entry that stops being readable is removed, and one that becomes readable is added. */
  private void tell(MirrorListener<? super V> listener, Replica.Change change) {
    V value = decode(change.value());
    V previous = decode(change.previous());
    if (value != null && previous != null) {
      listener.changed(change.key(), value, previous);
    } else if (value != null) {
      listener.added(change.key(), value);
    } else if (previous != null) {
      listener.removed(change.key(), previous);
    }
  }

  /** Returns null for an entry that is absent or left out. */
  private @Nullable V decode(@Nullable JsonNode json) {
    if (json == null) {
      return null;
    }
    RecordShape shape = RecordShape.of(type);
    try {
      return type.cast(shape.fromJson(json, false));
    } catch (RuntimeException unreadable) {
      if (!warned.getAndSet(true)) {
        LOG.warn(
            "The mirror '{}' leaves out entries. {}",
            kind,
            Mismatch.explainUnreadable("a " + shape.name(), unreadable));
      }
      return null;
    }
  }
}
