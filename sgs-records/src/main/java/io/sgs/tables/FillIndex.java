package io.sgs.tables;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import java.io.Serializable;
import java.util.Iterator;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/**
 * Files the rows whose keys are above {@code lastKey} in one index, a slice in each transaction. At
 * the end it warns if a unique index has duplicates. Stored.
 */
record FillIndex(String table, long indexId, String lastKey, boolean sawDuplicate)
    implements Task, Serializable {
  /** The pause between slices leaves room for the players' transactions on the same rows. */
  static final long PAUSE_MILLIS = 1;

  /** How often a node that cannot file an index's rows looks again. Another may have taken over. */
  static final long WAIT_MILLIS = 10_000;

  /** Files a whole slice now, so that a small table is ready when the boot ends. */
  static void start(StoredIndex index) {
    new FillIndex(index.table, index.id, "", false).fillSlice(index, () -> true);
  }

  @Override
  public void run() {
    StoredIndex index = StoredTable.named(table).find(indexId);
    if (index == null) {
      return;
    }
    if (LocalTables.get().canFile(index)) {
      fillSlice(index, AppContext.getTaskManager()::shouldContinue);
    } else {
      AppContext.getTaskManager().scheduleTask(this, WAIT_MILLIS);
    }
  }

  private void fillSlice(StoredIndex index, BooleanSupplier hasTime) {
    Iterator<StoredRow> rows =
        StoredTable.named(table).rows().tailMap(lastKey, false).values().iterator();
    boolean duplicates = sawDuplicate;
    for (int count = 1; rows.hasNext(); count++) {
      StoredRow row = rows.next();
      index.file(row);
      duplicates = duplicates || (index.unique && index.isDuplicate(row));
      if (rows.hasNext() && (count == StoredIndex.SLICE_ROWS || !hasTime.getAsBoolean())) {
        AppContext.getTaskManager()
            .scheduleTask(new FillIndex(table, indexId, row.key, duplicates), PAUSE_MILLIS);
        return;
      }
    }
    index.filled = true;
    if (duplicates) {
      LoggerFactory.getLogger(Table.class)
          .warn(
              "The table {} had rows with the same {} before that index was unique. They are kept. Page through the index to find them.",
              table,
              index.columns.names());
    }
  }
}
