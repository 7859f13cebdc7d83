package io.sgs.matchmaking;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.CurrentTransaction;
import io.sgs.app.ManagedObject;
import io.sgs.app.MissedRuns;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * The owner of a queue: it keeps a Matchmaker in step with the store, and schedules what that
 * proposes. Stored.
 *
 * As a periodic task it runs on one node at a time, and goes to another when that one dies. It ends
 * when the queue has been empty for a while, so an idle queue costs nothing.
 *
 * A run changes the matchmaker's memory, which no abort undoes. So the matchmaker remembers the
 * number of its last run, and the keys that the run read or proposed. If the stored number has not
 * moved on, the run did not commit, and those keys are read again. A run starts only once the one
 * before is durable, so no earlier one can have been lost. A server whose matchmaker is not the one
 * that is named here, after a crash or a failover, starts a new one and reads every entry, a page
 * in each run.
 */
final class QueueTask implements Task, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final long PERIOD_MILLIS = 40;
  private static final int EMPTY_RUNS_BEFORE_SLEEP = 250;

  private final String name;
  private @Nullable PeriodicTaskHandle handle;
  private long matchmakerId;
  private long runs;
  private int emptyRuns;

  /** The last key that the matchmaker has been given, or null once it has had them all. */
  private @Nullable String loadedKey;

  private long publishedMillis;

  private QueueTask(String name) {
    this.name = name;
  }

  static void start(String name) {
    var task = new QueueTask(name);
    task.handle =
        AppContext.getTaskManager().schedulePeriodicTask(task, 0, PERIOD_MILLIS, MissedRuns.SKIP);
  }

  @Override
  public void run() {
    AppContext.getManager(CurrentTransaction.class).setName("sgs/queue");
    StoredQueue queue = StoredQueue.named(name);
    MatchQueue<?> rules = LocalQueues.get().rules(name);
    if (rules == null) {
      sleep(queue);
      return;
    }
    Matchmaker<?> matchmaker = matchmaker(rules);
    // An attempt that has timed out may still be running.
    synchronized (matchmaker) {
      runOnce(queue, matchmaker);
    }
  }

  private Matchmaker<?> matchmaker(MatchQueue<?> rules) {
    Matchmaker<?> matchmaker = LocalQueues.get().matchmakers.get(name);
    if (matchmaker == null
        || matchmaker.id != matchmakerId
        || matchmaker.isAheadOf(MatchQueue.now().toEpochMilli())) {
      matchmaker = new Matchmaker<>(rules, AppContext.getTaskManager().random().nextLong());
      LocalQueues.get().matchmakers.put(name, matchmaker);
      matchmakerId = matchmaker.id;
      loadedKey = "";
    }
    return matchmaker;
  }

  private void runOnce(StoredQueue queue, Matchmaker<?> matchmaker) {
    TaskManager tasks = AppContext.getTaskManager();
    long nowMillis = tasks.now().toEpochMilli();
    Set<String> read = new LinkedHashSet<>();
    Consumer<String> reader =
        key -> {
          if (read.add(key)) {
            matchmaker.update(key, queue.find(key));
          }
        };
    matchmaker.beginRun(runs++, nowMillis).forEach(reader);
    queue.takeNotes(reader);
    while (loadedKey != null && (loadedKey = queue.keyAfter(loadedKey)) != null) {
      reader.accept(loadedKey);
      if (!tasks.shouldContinue()) {
        break;
      }
    }
    matchmaker.propose().forEach(tasks::scheduleTask);

    QueueStatus status = matchmaker.status();
    // Every waiting player is told, so a long queue tells them less often.
    if (Math.abs(nowMillis - publishedMillis) >= Math.max(1000, status.waiting() / 2)) {
      publishedMillis = nowMillis;
      queue.publish(status);
    }
    emptyRuns = loadedKey == null && !matchmaker.hasTickets() ? emptyRuns + 1 : 0;
    if (emptyRuns >= EMPTY_RUNS_BEFORE_SLEEP && !queue.hasNotes()) {
      sleep(queue);
    }
  }

  private void sleep(StoredQueue queue) {
    queue.sleep();
    requireNonNull(handle).cancel();
    AppContext.getDataManager().removeObject(this);
    LocalQueues.get().matchmakers.remove(name);
  }
}
