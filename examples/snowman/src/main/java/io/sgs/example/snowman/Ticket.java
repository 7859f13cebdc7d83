package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.MissedRuns;
import io.sgs.app.Task;
import java.io.Serializable;
import java.time.Instant;

/** A place in the lobby, and the task that keeps looking for a match. Removing it ends the task. */
final class Ticket implements Task, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final long PERIOD_MILLIS = 100;

  private final ManagedReference<Player> player;
  private final ManagedReference<Lobby.Queue> queue;
  private final Instant issued = AppContext.getTaskManager().now();
  private final Instant due;

  private Ticket(Player player, ManagedReference<Lobby.Queue> queue, long waitMillis) {
    this.player = AppContext.getDataManager().createReference(player);
    this.queue = queue;
    this.due = issued.plusMillis(waitMillis);
  }

  static void issue(Player player, ManagedReference<Lobby.Queue> queue, long waitMillis) {
    var ticket = new Ticket(player, queue, waitMillis);
    queue.get().tickets.add(AppContext.getDataManager().createReference(ticket));
    player.hold(ticket);
    AppContext.getTaskManager()
        .schedulePeriodicTask(ticket, PERIOD_MILLIS, PERIOD_MILLIS, MissedRuns.SKIP);
  }

  @Override
  public void run() {
    Lobby.get().gather(!AppContext.getTaskManager().now().isBefore(due));
  }

  Player player() {
    return player.get();
  }

  Instant issued() {
    return issued;
  }

  void remove() {
    DataManager data = AppContext.getDataManager();
    queue.get().tickets.remove(data.createReference(this));
    data.removeObject(this);
  }
}
