package io.sgs.tables;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import java.io.Serializable;
import java.time.Duration;

/**
 * Reclaims an index a day after a build that does not declare it has booted. Until then older nodes
 * can query it, and a rollback finds it complete. Stored.
 */
record DropIndex(String table, long indexId, long retirement) implements Task, Serializable {
  private static final Duration GRACE = Duration.ofDays(1);

  void schedule() {
    AppContext.getTaskManager().scheduleTask(this, GRACE.toMillis());
  }

  @Override
  public void run() {
    StoredTable stored = StoredTable.named(table);
    StoredIndex index = stored.find(indexId);
    if (index == null || index.retirement != retirement) {
      return; // A later boot has declared it again.
    }
    if (LocalTables.get().declares(index)) {
      // An old node restarted during a deploy, and this node has since taken over its tasks.
      index.retirement = 0;
    } else {
      stored.drop(index);
    }
  }
}
