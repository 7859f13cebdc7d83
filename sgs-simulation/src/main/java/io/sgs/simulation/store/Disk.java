package io.sgs.simulation.store;

import com.google.common.primitives.Longs;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Rows that a crash spares, and one batch that can be read already but is not yet synced. */
public final class Disk {
  /** Counters and class descriptions are durable as soon as they are given out. */
  final Store catalog = new InMemoryStore();

  private final NavigableMap<Key, Version> rows = new TreeMap<>();
  private final Nodes nodes = new Nodes();

  /** The names that rooms have ever bound, and the objects that they bound them to. */
  private final Set<Key> roomKeys = new HashSet<>();

  private long applicationMillis;

  private Runnable onSync = () -> {};
  private final ArrayDeque<Version> overwritten = new ArrayDeque<>(); // latest first
  private long unsyncedMillis;

  public Nodes nodes() {
    return nodes;
  }

  Version read(Key key) {
    Version row = rows.get(key);
    return row != null ? copyOf(row) : new Version(key, null);
  }

  /** Whether the row has been written or deleted since it had this version. */
  boolean isStale(Version version) {
    Version row = rows.get(version.key());
    return row == null
        ? version.isPresent()
        : !version.isPresent() || row.stamp() != version.stamp();
  }

  public List<Version> scan(KeyRange range, int limit) {
    var found = new ArrayList<Version>();
    for (Version row : range.of(rows).values()) {
      if (found.size() == limit) {
        break;
      }
      found.add(copyOf(row));
    }
    return found;
  }

  /** Counts the names and objects of rooms that are still stored. */
  public long roomRows() {
    return roomKeys.stream().filter(rows::containsKey).count();
  }

  void discard(KeyRange range) {
    range.of(rows).clear();
  }

  /** Forgets a node that has gone, unless it still owns something. */
  void removeNode(int gone) {
    if (!nodes.owners.containsValue(gone)) {
      nodes.logs.remove(gone);
      discard(new KeyRange(Key.of(Space.CHECKPOINT, gone), Key.of(Space.CHECKPOINT, gone + 1L)));
    }
  }

  long applicationMillis() {
    return applicationMillis;
  }

  /** {@code onSync} runs if and when the writes become durable. */
  void write(List<Version> writes, long millis, Runnable onSync) {
    this.onSync = onSync;
    unsyncedMillis = millis;
    for (Version write : writes) {
      overwritten.push(read(write.key()));
      put(copyOf(write));
      byte[] bytes = write.bytes();
      if (bytes != null
          && write.key().space() == Space.SERVICE_BINDING
          && write.key().name().startsWith("sgs.rooms/")) {
        roomKeys.add(write.key());
        roomKeys.add(Key.of(Space.OBJECT, Longs.fromByteArray(bytes)));
      }
    }
  }

  void sync() {
    applicationMillis = unsyncedMillis;
    onSync.run();
    onSync = () -> {};
    overwritten.clear();
  }

  void loseUnsynced() {
    unsyncedMillis = applicationMillis;
    overwritten.forEach(this::put);
    onSync = () -> {};
    overwritten.clear();
  }

  /** A stored row keeps nothing of the process that wrote it. */
  private static Version copyOf(Version row) {
    return new Version(row.key(), row.bytes(), row.stamp());
  }

  private void put(Version row) {
    rows.compute(row.key(), (key, old) -> row.isPresent() ? row : null);
  }
}
