package io.sgs.leaderboards;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import java.io.Serializable;
import java.time.Instant;

/**
 * Ends a season on time if no use of its board has done so. It does nothing if the end has been
 * moved, or if this build does not reset the board. The boot of one that does will catch up.
 */
record ResetTask(String board, Instant due) implements Task, Serializable {
  @Override
  public void run() {
    Leaderboard rules = LocalBoards.get().find(board);
    if (rules == null || rules.resets == null) {
      return;
    }
    StoredSeason running = rules.running();
    if (running != null && due.equals(running.end())) {
      // The clock has been set back since this task fell due.
      AppContext.getTaskManager().scheduleTaskAt(this, due);
    }
  }
}
