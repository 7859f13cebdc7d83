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
import io.sgs.app.util.ScalableHashMap;
import io.sgs.records.MapKind;
import io.sgs.records.MirroredMap;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Work that is pending when a world is kept. It fails until then, so that none of it is missed. */
final class Chores implements ManagedObject, Serializable {
  /** What is announced once the world is opened, in any order. */
  static final List<String> DUE =
      List.of(
          "dusted for ann",
          "opened for ann",
          "patrolled for ann",
          "paid with its key",
          "swept for dan",
          "aired for system");

  private static final long YEAR_MILLIS = Duration.ofDays(365).toMillis();

  static volatile boolean held;

  final PeriodicTaskHandle patrol;
  final PeriodicTaskHandle audit;
  final String paymentKey;

  Chores() {
    TaskManager tasks = AppContext.getTaskManager();
    schedule("dusted");
    tasks.scheduleTask(new Chore("dusted too soon"), YEAR_MILLIS);
    tasks.scheduleTaskAt(new Chore("opened"), Instant.parse("2001-01-01T00:00:00Z"));
    tasks.scheduleTaskAt(new Chore("opened too soon"), Instant.parse("2999-01-01T00:00:00Z"));
    patrol = tasks.schedulePeriodicTask(new Chore("patrolled"), 100, YEAR_MILLIS);
    audit =
        tasks.schedulePeriodicTask(new Chore("audited too soon"), YEAR_MILLIS, 1, MissedRuns.SKIP);
    paymentKey = AppContext.getManager(Jobs.class).submit(new Payment());
    throwCratesOut();
  }

  static void schedule(String done) {
    AppContext.getTaskManager().scheduleTask(new Chore(done), 100);
  }

  /** There are too many for one transaction, so each collection leaves a task to clear the rest. */
  private static void throwCratesOut() {
    var loft = new ScalableHashMap<Integer, Crate>();
    MirroredMap<Crate> map = MapKind.of("cellar", Crate.class).map("north");
    for (int number = 0; number < 130; number++) {
      loft.put(number, new Crate(number));
      map.put("crate " + number, new Crate(number));
    }
    AppContext.getDataManager().removeObject(loft);
    map.delete();
  }

  /** Holds up the task that loads it. */
  record Crate(int number) implements Serializable {
    Crate {
      if (held && !Curator.isAtWork()) {
        throw new ResourceUnavailableException("Held until the world is kept.");
      }
    }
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
      Museum.announce(done + " for " + Curator.owner().getName());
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
