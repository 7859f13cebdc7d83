package io.sgs.app.util;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import java.io.Serializable;
import java.util.ArrayList;

/** Removes a part and all that it owns, a slice per transaction. */
final class Reclaimer implements Task, Serializable {
  private static final long serialVersionUID = 1;

  /** So many parts go at once, which spares a small collection the task. */
  private static final int IMMEDIATE_PARTS = 16;

  /** A stack: going depth first keeps it to a few nodes' children. */
  private final ArrayList<ManagedReference<?>> pending = new ArrayList<>();

  private Reclaimer() {}

  /** Removes what {@code owner} owns now, but not {@code owner}, which must then let go of it. */
  static void reclaimContentOf(Part owner) {
    var reclaimer = new Reclaimer();
    owner.forEachOwned(reclaimer.pending::add);
    for (int i = 0; i < IMMEDIATE_PARTS && !reclaimer.pending.isEmpty(); i++) {
      reclaimer.removeOne();
    }
    reclaimer.scheduleRest();
  }

  @Override
  public void run() {
    TaskManager tasks = AppContext.getTaskManager();
    do {
      removeOne();
    } while (!pending.isEmpty() && tasks.shouldContinue());
    scheduleRest();
  }

  private void removeOne() {
    Part part = (Part) pending.remove(pending.size() - 1).get();
    part.forEachOwned(pending::add);
    part.delete();
  }

  private void scheduleRest() {
    if (!pending.isEmpty()) {
      AppContext.getTaskManager().scheduleTask(this);
    }
  }
}
