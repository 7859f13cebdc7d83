package io.sgs.tables;

import io.sgs.app.CurrentServer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The tables that this server's build has booted. Another node's build may have others. */
final class LocalTables {
  private final Map<String, Table<?>> tables = new ConcurrentHashMap<>();

  static LocalTables get() {
    return CurrentServer.get().local(LocalTables.class, LocalTables::new);
  }

  void add(Table<?> table) {
    Table<?> other = tables.putIfAbsent(table.name, table);
    if (other != null && other != table) {
      throw new IllegalArgumentException("Two tables are named " + table.name + ". Rename one.");
    }
  }

  boolean has(Table<?> table) {
    return tables.get(table.name) == table;
  }

  boolean declares(StoredIndex index) {
    Table<?> table = tables.get(index.table);
    return table != null && table.indexes.containsKey(index.columns);
  }

  /** Whether this build's record has the index's components, declared as an index or not. */
  boolean canFile(StoredIndex index) {
    Table<?> table = tables.get(index.table);
    return table != null && index.columns.existIn(table.type);
  }
}
