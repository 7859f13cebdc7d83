package io.sgs.leaderboards;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import java.io.Serializable;
import java.time.Duration;

/** Calls the game for a season that has ended. The transaction that ends it schedules this once. */
record RewardTask(String board, int number) implements Task, Serializable {
  private static final long RETRY_MILLIS = Duration.ofMinutes(10).toMillis();

  @Override
  public void run() {
    Leaderboard.Resets resets = LocalBoards.get().resetsOf(board);
    if (resets != null) {
      resets.ended().accept(new Season(board, number));
    } else if (StoredSeason.find(board, number) != null) {
      // This build lacks the callback, as after a deploy was rolled back. A later one may have it.
      AppContext.getTaskManager().scheduleTask(this, RETRY_MILLIS);
    }
  }
}
