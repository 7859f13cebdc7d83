package io.sgs.records;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import java.io.Serializable;

/** Removes a deleted map's entries, a few in each transaction. Stored. */
final class Reclaim implements Task, Serializable {
  private static final long serialVersionUID = 1;
  private static final int ENTRIES_AT_ONCE = 128;

  private final String folder;

  /** Starting here spares the store a walk over what has just been removed. */
  private String last;

  Reclaim(String folder) {
    this.folder = folder;
    this.last = folder;
  }

  @Override
  public void run() {
    for (int i = 0; i < ENTRIES_AT_ONCE; i++) {
      String name = Bindings.next(folder, last);
      if (name == null) {
        return;
      }
      Bindings.remove(name);
      last = name;
    }
    AppContext.getTaskManager().scheduleTask(this);
  }
}
