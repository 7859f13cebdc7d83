package io.sgs.acceptance.kept;

import io.sgs.app.AppContext;
import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.app.ManagedObject;
import io.sgs.app.MissedRuns;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.ResourceUnavailableException;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Work that is pending when a world is kept. It fails until then, so that none of it is missed. */
final class Chores implements ManagedObject, Serializable {
  /** What is announced once the world is opened, in any order. */
  static final List<String> DUE =
      List.of("dusted for ann", "opened for ann", "patrolled for ann", "paid with its key");

  private static final long YEAR_MILLIS = Duration.ofDays(365).toMillis();

  static volatile boolean held;

  final PeriodicTaskHandle patrol;
  final PeriodicTaskHandle audit;
  final String paymentKey;

  Chores() {
    TaskManager tasks = AppContext.getTaskManager();
    tasks.scheduleTask(new Chore("dusted"), 100);
    tasks.scheduleTask(new Chore("dusted too soon"), YEAR_MILLIS);
    tasks.scheduleTaskAt(new Chore("opened"), tasks.now().plusMillis(100));
    tasks.scheduleTaskAt(new Chore("opened too soon"), Instant.parse("2999-01-01T00:00:00Z"));
    patrol = tasks.schedulePeriodicTask(new Chore("patrolled"), 100, YEAR_MILLIS);
    audit =
        tasks.schedulePeriodicTask(new Chore("audited too soon"), YEAR_MILLIS, 1, MissedRuns.SKIP);
    paymentKey = AppContext.getManager(Jobs.class).submit(new Payment());
  }

  static Chores stored() {
    return (Chores) AppContext.getDataManager().getBinding("chores");
  }

  record Chore(String done) implements Task, Serializable {
    @Override
    public void run() {
      if (held) {
        throw new ResourceUnavailableException("Held until the world is kept.");
      }
      Museum.announce(done + " for " + Curator.owner());
    }
  }

  record Payment() implements Job<String> {
    @Override
    public String run(String key) throws IOException {
      if (held) {
        throw new IOException("Held until the world is kept.");
      }
      return key;
    }

    @Override
    public int maxAttempts() {
      return 1000;
    }

    @Override
    public Duration backoff(int failures) {
      return Duration.ofMillis(300);
    }

    @Override
    public void succeeded(String key) {
      Museum.announce(key.equals(stored().paymentKey) ? "paid with its key" : "paid with " + key);
    }

    @Override
    public void failed(Throwable cause) {
      Museum.announce("not paid: " + cause);
    }
  }
}
