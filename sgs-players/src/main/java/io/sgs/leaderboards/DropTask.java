package io.sgs.leaderboards;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;

/** Removes a season that is no longer kept, a slice in each transaction. */
final class DropTask implements Task, Serializable {
  /**
   * Delays stand still while the server is down. So rewards that an outage interrupted can still
   * read their season, even if the boot after that outage is what stops keeping it.
   */
  static final long DELAY_MILLIS = Duration.ofHours(1).toMillis();

  private static final long serialVersionUID = 1;

  private final String board;
  private final int number;

  /** A stack of the nodes to remove. It is empty before the first run. */
  private final ArrayList<ManagedReference<? extends Node>> pending = new ArrayList<>();

  DropTask(String board, int number) {
    this.board = board;
    this.number = number;
  }

  @Override
  public void run() {
    if (pending.isEmpty()) {
      StoredSeason season = requireNonNull(StoredSeason.find(board, number));
      pending.add(season.root);
      season.drop();
    }
    TaskManager tasks = AppContext.getTaskManager();
    do {
      Node node = pending.remove(pending.size() - 1).get();
      if (node instanceof Branch branch) {
        Collections.addAll(pending, branch.children);
      } else {
        node.visit(
            0, node.width(), (player, key) -> StoredSeason.removePlace(board, number, player));
      }
      node.delete();
    } while (!pending.isEmpty() && tasks.shouldContinue());
    if (!pending.isEmpty()) {
      tasks.scheduleTask(this);
    }
  }
}
