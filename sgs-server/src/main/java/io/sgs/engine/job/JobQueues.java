package io.sgs.engine.job;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.store.Key;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides which queue goes next. Of a queue's waiting jobs it keeps only a mark, below which there
 * is none.
 *
 * <p>A queue may start a job only while it runs fewer than there are free threads. So one queue
 * gets half of them, a second a quarter, and a newcomer finds room. The same rule shares out the
 * allowance for stuck jobs.
 */
final class JobQueues {
  private static final class Queue {
    @Nullable Key mark; // It is null if no job waits.
    int running;
    int stuck;
    long lastTurn;
  }

  private final JobLimits limits;

  @GuardedBy("this")
  private final Map<Integer, Queue> queues = new TreeMap<>();

  @GuardedBy("this")
  private final Set<Key> taken = new HashSet<>();

  @GuardedBy("this")
  private int running;

  @GuardedBy("this")
  private int stuck;

  @GuardedBy("this")
  private long turns;

  JobQueues(JobLimits limits) {
    this.limits = limits;
  }

  /** Notes that a job may be waiting at this key, and returns whether that is news. */
  synchronized boolean waitingAt(Key key) {
    Queue queue = queueOf(key);
    if (queue.mark != null && queue.mark.compareTo(key) <= 0) {
      return false;
    }
    queue.mark = key;
    return true;
  }

  /**
   * Takes the mark of the due queue that runs least. The caller puts back what it leaves waiting.
   */
  synchronized @Nullable Key nextTurn(long nowMillis) {
    queues.values().removeIf(queue -> queue.mark == null && queue.running + queue.stuck == 0);
    Queue best = null;
    for (Queue queue : queues.values()) {
      if (startMillis(queue) <= nowMillis
          && (best == null
              || queue.running < best.running
              || (queue.running == best.running && queue.lastTurn < best.lastTurn))) {
        best = queue;
      }
    }
    if (best == null) {
      return null;
    }
    Key mark = best.mark;
    best.mark = null;
    best.lastTurn = ++turns;
    return mark;
  }

  /** When the next turn is due, or {@code Long.MAX_VALUE} if something must happen first. */
  synchronized long nextMillis() {
    return queues.values().stream().mapToLong(this::startMillis).min().orElse(Long.MAX_VALUE);
  }

  private synchronized long startMillis(Queue queue) {
    return queue.mark == null || queue.running >= limits.threads() - running || isPaused(queue)
        ? Long.MAX_VALUE
        : JobEntry.dueMillisOf(queue.mark);
  }

  @GuardedBy("this")
  private boolean isPaused(Queue queue) {
    return queue.stuck >= limits.maxStuck() - stuck;
  }

  /** Counts the job as running, unless it is under way already. */
  synchronized boolean take(Key key) {
    if (!taken.add(key)) {
      return false;
    }
    queueOf(key).running++;
    running++;
    return true;
  }

  /** Gives up a job's place among the running. It stays taken until {@link #forget}. */
  synchronized void leave(Key key) {
    queueOf(key).running--;
    running--;
  }

  synchronized void forget(Key key) {
    taken.remove(key);
  }

  /** Returns whether the job's queue is paused now. */
  synchronized boolean addStuck(Key key, int change) {
    Queue queue = queueOf(key);
    queue.stuck += change;
    stuck += change;
    return isPaused(queue);
  }

  synchronized boolean isIdle() {
    return running == 0;
  }

  @GuardedBy("this")
  private Queue queueOf(Key key) {
    return queues.computeIfAbsent(JobEntry.queueOf(key), number -> new Queue());
  }
}
