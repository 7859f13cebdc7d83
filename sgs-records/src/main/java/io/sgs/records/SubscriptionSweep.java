package io.sgs.records;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import java.io.Serializable;

/**
 * After a boot, removes the subscriptions of sessions that are gone. They stay behind only when a
 * game's {@code left} has thrown, and so rolled back their removal. Stored.
 */
final class SubscriptionSweep implements Task, Serializable {
  private static final long serialVersionUID = 1;
  private static final int SESSIONS_AT_ONCE = 128;

  /** By then the last boot's sessions have been seen off, and it will not contend with that. */
  private static final long DELAY_MILLIS = 10_000;

  private String last = Subscriptions.NAMES;

  static void start() {
    if (Bindings.next(Subscriptions.NAMES, Subscriptions.NAMES) != null) {
      AppContext.getTaskManager().scheduleTask(new SubscriptionSweep(), DELAY_MILLIS);
    }
  }

  @Override
  public void run() {
    for (int i = 0; i < SESSIONS_AT_ONCE; i++) {
      String name = Bindings.next(Subscriptions.NAMES, last);
      if (name == null) {
        return;
      }
      if (requireNonNull(Bindings.find(name, Subscriptions.class)).isOrphan()) {
        Bindings.remove(name);
      }
      last = name;
    }
    AppContext.getTaskManager().scheduleTask(this);
  }
}
