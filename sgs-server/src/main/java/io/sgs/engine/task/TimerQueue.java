package io.sgs.engine.task;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * The near future of one clock's index, in memory.
 *
 * <p>Every durable timer below {@code loadedBelow} is waiting or running here; those above it are
 * only in the store. A new timer below it is added as its transaction is released. The mark moves
 * up as pages are loaded, which happens between batches so that no timer is both loaded and added,
 * and moves back down when too many are waiting.
 */
final class TimerQueue {
  /** One of the two clocks that timers run on. */
  interface TimeLine {
    long millis();

    long nanosUntil(long millis);
  }

  private static final long HORIZON_MILLIS = 10_000;
  private static final int PAGE = 1024;
  private static final int LOAD_WHILE_FEWER_THAN = 4 * PAGE;
  private static final int MAX_WAITING = 32 * PAGE;
  private static final int MAX_ACTIVE = 4 * PAGE;
  private static final int MAX_RUNNING = 64 * PAGE;

  /** Tasks that are slow or keep failing may never free a whole page of places. */
  private static final long RECHECK_ROOM_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final Space space;
  private final Store store;
  private final TimeLine time;

  @GuardedBy("this")
  private final TreeMap<Key, Timer> waiting = new TreeMap<>();

  @GuardedBy("this")
  private final Set<Key> running = new HashSet<>();

  @GuardedBy("this")
  private final Set<Key> stalled = new HashSet<>(); // These are running, and keep failing.

  @GuardedBy("this")
  private Key loadedBelow;

  @GuardedBy("this")
  private long sleepingUntilMillis = Long.MAX_VALUE;

  @GuardedBy("this")
  private boolean waitingForRoom;

  TimerQueue(Space space, Store store, TimeLine time) {
    this.space = space;
    this.store = store;
    this.time = time;
    this.loadedBelow = Key.of(space, 0);
  }

  long nowMillis() {
    return time.millis();
  }

  /**
   * Takes a timer that has just become durable, and returns whether the dispatcher must wake for
   * it.
   */
  synchronized boolean add(Timer timer) {
    if (timer.key().compareTo(loadedBelow) >= 0) {
      return false;
    }
    waiting.put(timer.key(), timer);
    if (waiting.size() > MAX_WAITING) {
      loadedBelow = requireNonNull(waiting.pollLastEntry()).getKey();
    }
    return timer.dueMillis() < sleepingUntilMillis;
  }

  /** Returns whether the dispatcher must wake, having stopped for want of room. */
  synchronized boolean finished(Key key) {
    running.remove(key);
    if (!stalled.isEmpty()) {
      stalled.remove(key);
    }
    // Waking for each place that comes free would cost more than the task that fills it.
    boolean wake = waitingForRoom && room() >= PAGE;
    waitingForRoom &= !wake;
    return wake;
  }

  synchronized void stalled(Key key) {
    stalled.add(key);
  }

  /** Moves what is due into {@code due}, and returns the nanoseconds until more will be. */
  synchronized long takeDue(List<Timer> due) {
    long now = time.millis();
    sleepingUntilMillis = Long.MAX_VALUE;
    waitingForRoom = false;
    while (!waiting.isEmpty() && room() > 0) {
      long next = waiting.firstKey().number();
      if (next > now) {
        sleepingUntilMillis = next;
        return Math.max(1, time.nanosUntil(next));
      }
      Timer timer = requireNonNull(waiting.pollFirstEntry()).getValue();
      running.add(timer.key());
      due.add(timer);
    }
    if (room() > 0) {
      return Stage.IDLE;
    }
    waitingForRoom = true;
    return RECHECK_ROOM_NANOS;
  }

  /** The nanoseconds until {@link #loadPage} should be called; idle while enough are waiting. */
  synchronized long nanosUntilLoad() {
    return waiting.size() >= LOAD_WHILE_FEWER_THAN
        ? Stage.IDLE
        : Math.max(0, time.nanosUntil(loadedBelow.number() - HORIZON_MILLIS / 2));
  }

  /** Only the writer calls this and {@link #add}, so the mark stands still during the scan. */
  void loadPage() {
    Key horizon = Key.of(space, time.millis() + HORIZON_MILLIS);
    Key from;
    synchronized (this) {
      from = loadedBelow;
    }
    if (from.compareTo(horizon) >= 0) {
      return;
    }
    List<Version> page = store.scanOwn(new KeyRange(from, horizon), PAGE);
    synchronized (this) {
      for (Version stored : page) {
        if (!running.contains(stored.key())) {
          waiting.put(stored.key(), Timer.read(stored));
        }
      }
      loadedBelow = page.size() == PAGE ? page.get(PAGE - 1).key().successor() : horizon;
    }
  }

  /** Has the index read again from its start. Only the writer calls this. */
  synchronized void rewind() {
    waiting.clear();
    loadedBelow = Key.of(space, 0);
  }

  @GuardedBy("this")
  private int room() {
    return Math.min(MAX_ACTIVE - (running.size() - stalled.size()), MAX_RUNNING - running.size());
  }
}
