package io.sgs.tables;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ScalableSortedMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/*
 * A table in the world: a sorted map of its rows by key, and a list of its indexes. Stored.
 *
 * Sorted maps are used, and not bound names, because a node caches their branches while a walk over
 * names asks the database at every step.
 *
 * Every writer keeps every index in the stored list, whatever its own build declares. So a fill
 * has only to visit each row once: a row that is written before, during or after the visit is filed
 * by its writer. A writer whose record lacks one of an index's components cannot know what default
 * the other build's constructor gives, so it leaves the row in that index's backlog. An index
 * answers only when it is filled and its backlog is empty.
 *
 * Every operation reads this object, so it changes only when an index changes state. A fill keeps
 * its place in its task.
 */
final class StoredTable implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String PREFIX = "sgs.tables/";

  private final String name;
  private final Columns key;
  private final ManagedReference<ScalableSortedMap<String, StoredRow>> rows = StoredIndex.newTree();
  private final List<StoredIndex> indexes = new ArrayList<>();

  /** The last number that was given to an index or a retirement. None is used twice. */
  private long lastNumber;

  private StoredTable(String name, Columns key) {
    this.name = name;
    this.key = key;
  }

  static StoredTable named(String name) {
    return (StoredTable) AppContext.getDataManager().getBinding(PREFIX + name);
  }

  /** Creates the table if it is new, and brings its indexes into line with a build's. */
  static void boot(Table<?> build) {
    StoredTable table =
        AppContext.getDataManager()
            .findOrCreateBinding(
                PREFIX + build.name,
                StoredTable.class,
                () -> new StoredTable(build.name, build.key));
    table.checkReadableBy(build);
    build.indexes.forEach(table::declare);
    for (StoredIndex index : table.indexes) {
      if (!build.indexes.containsKey(index.columns) && index.retirement == 0) {
        index.unique = false;
        index.retirement = ++table.lastNumber;
        new DropIndex(build.name, index.id, index.retirement).schedule();
      }
    }
  }

  private void checkReadableBy(Table<?> build) {
    if (!key.equals(build.key)) {
      throw new IllegalStateException(
          "The table %s is stored with the key %s %s, which cannot change to %s %s. Restore the key, or copy the rows to a table of another name."
              .formatted(name, key.names(), key.kinds(), build.key.names(), build.key.kinds()));
    }
    Map.Entry<String, StoredRow> first = rows().firstEntry();
    if (first != null && !build.type.isInstance(first.getValue().value)) {
      throw new IllegalStateException(
          "The table %s holds rows of %s, and not of %s. Declare that the class is renamed, or give this table another name."
              .formatted(name, first.getValue().value.getClass().getName(), build.type.getName()));
    }
  }

  private void declare(Columns columns, boolean unique) {
    StoredIndex index = find(columns);
    if (index == null) {
      index = new StoredIndex(name, ++lastNumber, columns);
      indexes.add(index);
    }
    boolean mayHoldDuplicates = unique && !index.unique;
    index.unique = unique;
    index.retirement = 0;
    // An earlier fill may have failed on a row that this build can read. A second one does no harm.
    if (!index.filled || mayHoldDuplicates) {
      FillIndex.start(index);
    }
    index.resumeBacklog();
  }

  NavigableMap<String, StoredRow> rows() {
    return rows.get();
  }

  /** Returns an index that this node's build declares. */
  StoredIndex index(Columns columns) {
    StoredIndex index = find(columns);
    if (index == null) {
      throw new IllegalStateException(
          "The index of %s by %s was dropped by a node whose build does not declare it. Restart this node, and stop those of the other build."
              .formatted(name, columns.names()));
    }
    return index;
  }

  private @Nullable StoredIndex find(Columns columns) {
    return indexes.stream().filter(index -> index.columns.equals(columns)).findAny().orElse(null);
  }

  /** Returns null if the index has been dropped. */
  @Nullable StoredIndex find(long id) {
    return indexes.stream().filter(index -> index.id == id).findAny().orElse(null);
  }

  void drop(StoredIndex index) {
    indexes.remove(index);
    index.destroy();
  }

  /** Takes a value that the game holds no mutable part of, and returns the one before. */
  @Nullable Record put(Record value, Table<?> build) {
    String rowKey = key.encode(value);
    StoredRow row = rows().get(rowKey);
    build.indexes.forEach(
        (columns, unique) -> {
          columns.checkLengths(value, row == null ? null : row.value);
          if (unique) {
            index(columns).checkUnique(value, row);
          }
        });
    for (StoredIndex index : indexes) {
      if (index.unique && !build.indexes.getOrDefault(index.columns, false)) {
        index.checkUnique(value, row); // Another node's build has made it unique.
      }
    }
    if (row == null) {
      var added = new StoredRow(rowKey, value);
      rows().put(rowKey, added);
      file(added);
      return null;
    }
    Record before = row.value;
    row.value = value;
    file(row);
    return before;
  }

  private void file(StoredRow row) {
    indexes.forEach(index -> index.file(row));
    if (row.entries.size() > indexes.size()) { // The row remembers an index that was dropped.
      row.entries
          .keySet()
          .retainAll(indexes.stream().map(index -> index.id).collect(Collectors.toSet()));
    }
  }

  @Nullable Record remove(String rowKey) {
    StoredRow row = rows().remove(rowKey);
    if (row == null) {
      return null;
    }
    indexes.forEach(index -> index.unfile(row));
    AppContext.getDataManager().removeObject(row);
    return row.value;
  }
}
