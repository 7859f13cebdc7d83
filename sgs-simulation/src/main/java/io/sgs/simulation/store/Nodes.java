package io.sgs.simulation.store;

import io.sgs.engine.cluster.SharedStore.LogRecord;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What a shared store keeps beside its rows: the nodes, their logs, and which rows each owns. */
public final class Nodes {
  /** What one batch added to one log. The bounds also cover its items for other logs. */
  record LogRow(long first, long last, List<LogRecord> records) {
    private boolean usesLastPosition() {
      return records.get(records.size() - 1).position() == last;
    }
  }

  static final class Log {
    final List<LogRow> rows = new ArrayList<>();
    long head;
    Signal onGrowth = Signal.NONE;
  }

  /** Each node that has not been removed has a log. */
  final NavigableMap<Integer, Log> logs = new TreeMap<>();

  final Map<Key, Integer> owners = new TreeMap<>();

  /** Only a cluster of several live nodes has these. A removed node's stays. */
  final Map<Integer, LeasedCluster.Lease> leases = new TreeMap<>();

  private int lastId;

  int lastId() {
    return lastId;
  }

  int join() {
    logs.put(++lastId, new Log());
    return lastId;
  }

  void written(Version write, int node) {
    if (write.key().space().isOwned()) {
      owners.compute(write.key(), (key, before) -> write.isPresent() ? node : null);
    }
  }

  /** Gives {@code survivor} some of a node's timers and jobs. Sessions move by transactions. */
  boolean handOver(int gone, int survivor, int limit) {
    List<Key> work =
        owners.keySet().stream()
            .filter(key -> key.space() != Space.LOGIN && owns(gone, key))
            .limit(limit)
            .toList();
    work.forEach(key -> owners.put(key, survivor));
    return !work.isEmpty();
  }

  boolean owns(int node, Key key) {
    return owners.getOrDefault(key, 0) == node;
  }

  /** The nodes before the latest that have not been removed. */
  public int goneCount() {
    return logs.size() - 1;
  }

  /**
   * Counts the rows that trimming could have removed. A log's last row outlasts its deliveries if
   * its last position went to a refused item or to another log, since a row goes only as a whole.
   */
  public long trimmableRows() {
    return logs.values().stream()
        .flatMap(
            log -> log.rows.stream().filter(row -> row.last < log.head || row.usesLastPosition()))
        .count();
  }
}
