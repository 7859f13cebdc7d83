package io.sgs.tables;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import java.io.Serializable;

/**
 * Empties an index's backlog. A node that cannot file the rows schedules it, so it waits until that
 * node has gone and one of a newer build has taken it over. Stored.
 */
record FileBacklog(String table, long indexId) implements Task, Serializable {
  void scheduleLater() {
    AppContext.getTaskManager().scheduleTask(this, FillIndex.WAIT_MILLIS);
  }

  @Override
  public void run() {
    StoredIndex index = StoredTable.named(table).find(indexId);
    if (index == null) {
      return;
    }
    if (!LocalTables.get().canFile(index)) {
      scheduleLater();
    } else if (index.fileBacklog()) {
      index.removeBacklog();
    } else {
      AppContext.getTaskManager().scheduleTask(this, FillIndex.PAUSE_MILLIS);
    }
  }
}
