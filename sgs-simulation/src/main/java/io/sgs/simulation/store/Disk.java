package io.sgs.simulation.store;

import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreTransaction;
import io.sgs.engine.store.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Rows that a crash spares, and one batch that can be read already but is not yet synced. */
public final class Disk {
  /** Counters and class descriptions are durable as soon as they are given out. */
  final Store catalog = new InMemoryStore();

  private final NavigableMap<Key, Version> rows = new TreeMap<>();
  private final Consumer<StoreTransaction> onDurable;
  private long applicationMillis;

  private final List<StoreTransaction> unsynced = new ArrayList<>();
  private final ArrayDeque<Version> overwritten = new ArrayDeque<>(); // latest first
  private long unsyncedMillis;

  public Disk(Consumer<StoreTransaction> onDurable) {
    this.onDurable = onDurable;
  }

  Version read(Key key) {
    Version row = rows.get(key);
    return row != null ? row : new Version(key, null);
  }

  public List<Version> scan(KeyRange range, int limit) {
    var found = new ArrayList<Version>();
    for (Version row : range.of(rows).values()) {
      if (found.size() == limit) {
        break;
      }
      found.add(row);
    }
    return found;
  }

  void discard(KeyRange range) {
    range.of(rows).clear();
  }

  long applicationMillis() {
    return applicationMillis;
  }

  void write(List<StoreTransaction> batch, boolean skipSuperseded, long millis) {
    unsynced.addAll(batch);
    unsyncedMillis = millis;
    for (StoreTransaction transaction : batch) {
      for (Version write : transaction.writes()) {
        if (!(skipSuperseded && write.isSuperseded())) {
          overwritten.push(read(write.key()));
          put(new Version(write.key(), write.bytes(), write.stamp()));
        }
      }
    }
  }

  void sync() {
    applicationMillis = unsyncedMillis;
    unsynced.forEach(onDurable);
    unsynced.clear();
    overwritten.clear();
  }

  void loseUnsynced() {
    unsyncedMillis = applicationMillis;
    overwritten.forEach(this::put);
    unsynced.clear();
    overwritten.clear();
  }

  private void put(Version row) {
    rows.compute(row.key(), (key, old) -> row.isPresent() ? row : null);
  }
}
