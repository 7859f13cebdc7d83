package io.sgs.tables;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ScalableSortedMap;
import io.sgs.records.Refusal;
import java.io.Serializable;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * One index, as a part of its {@link StoredTable}. An entry is the text of a row's values followed
 * by the text of its key. So even a unique index can hold the duplicates that came before it, and
 * every row has a place of its own for a cursor to name. Stored.
 */
final class StoredIndex implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most rows that one transaction files on an index's behalf. */
  static final int SLICE_ROWS = 100;

  /** What a row remembers in place of an entry while it is in the backlog. */
  private static final String IN_BACKLOG = "";

  final String table;
  final long id;
  final Columns columns;
  private final ManagedReference<ScalableSortedMap<String, StoredRow>> entries = newTree();

  /**
   * The rows, by key, that were put by a build whose record lacks one of the columns. While it is
   * not null, a {@link FileBacklog} task is scheduled.
   */
  private @Nullable ManagedReference<ScalableSortedMap<String, StoredRow>> backlog;

  /** Whether a {@link FillIndex} has been through every row. */
  boolean filled;

  /** Whether the build that booted last declares it unique. */
  boolean unique;

  /** Names the {@link DropIndex} that may drop it. Zero if the last build to boot declares it. */
  long retirement;

  StoredIndex(String table, long id, Columns columns) {
    this.table = table;
    this.id = id;
    this.columns = columns;
  }

  static ManagedReference<ScalableSortedMap<String, StoredRow>> newTree() {
    return AppContext.getDataManager().createReference(new ScalableSortedMap<>());
  }

  /** Moves a row's entry to where its present value belongs. */
  void file(StoredRow row) {
    boolean computable = columns.existIn(row.value.getClass());
    String entry = computable ? columns.encode(row.value) + row.key : IN_BACKLOG;
    if (entry.equals(row.entries.get(id))) {
      return;
    }
    unfile(row);
    row.entries.put(id, entry);
    if (computable) {
      entries.get().put(entry, row);
      return;
    }
    if (backlog == null) {
      backlog = newTree();
      new FileBacklog(table, id).scheduleLater();
    }
    backlog.get().put(row.key, row);
  }

  void unfile(StoredRow row) {
    String entry = row.entries.remove(id);
    if (IN_BACKLOG.equals(entry)) {
      requireNonNull(backlog).get().remove(row.key);
    } else if (entry != null) {
      entries.get().remove(entry);
    }
  }

  /** Files a slice of the backlog, and returns whether that emptied it. */
  boolean fileBacklog() {
    if (backlog == null) {
      return true;
    }
    backlog.get().values().stream().limit(SLICE_ROWS).toList().forEach(this::file);
    return backlog.get().isEmpty();
  }

  /** Its task may have failed in an earlier build. */
  void resumeBacklog() {
    if (backlog != null) {
      new FileBacklog(table, id).scheduleLater();
    }
  }

  void removeBacklog() {
    if (backlog != null) {
      AppContext.getDataManager().removeObject(backlog.get());
      backlog = null;
    }
  }

  /** Returns the entries, or refuses if any row is missing from them. */
  NavigableMap<String, StoredRow> completeEntries() {
    if (!filled || !fileBacklog()) {
      throw Refusal.temporary(
          "index_filling",
          "The index of %s by %s is being filled, which goes on once the server has booted. Try again later."
              .formatted(table, columns.names()));
    }
    return entries.get();
  }

  /** Refuses a value that would give a row the same values as another. */
  void checkUnique(Record value, @Nullable StoredRow row) {
    if (!columns.existIn(value.getClass()) || columns.hasNullIn(value)) {
      return;
    }
    String values = columns.encode(value);
    // A later build's constructor may have changed the loaded row, so its entry decides if it has
    // one.
    String entry = row == null ? null : row.entries.get(id);
    boolean unchanged =
        row != null
            && ((entry == null || entry.equals(IN_BACKLOG))
                ? values.equals(columns.encode(row.value))
                : entry.equals(values + row.key));
    if (!unchanged && holdsAnother(completeEntries(), values, row)) {
      throw new Refusal(
          "duplicate", "Another row of %s has the same %s.".formatted(table, columns.names()));
    }
  }

  boolean isDuplicate(StoredRow row) {
    return !columns.hasNullIn(row.value)
        && holdsAnother(entries.get(), columns.encode(row.value), row);
  }

  private static boolean holdsAnother(
      NavigableMap<String, StoredRow> entries, String values, @Nullable StoredRow row) {
    return entries.subMap(values, values + Columns.END).values().stream()
        .anyMatch(other -> other != row);
  }

  void destroy() {
    removeBacklog();
    AppContext.getDataManager().removeObject(entries.get());
  }
}
