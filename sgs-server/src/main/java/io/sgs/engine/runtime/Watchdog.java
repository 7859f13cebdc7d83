package io.sgs.engine.runtime;

import io.sgs.engine.runtime.WorkerPool.Worker;
import io.sgs.engine.runtime.WorkerStatus.Activity;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Keeps slow game code from holding up the rest. Java cannot stop a thread, so a worker that is
 * held up gets a stand-in, and one that is far past its time limit is reported with its stack.
 *
 * <p>A worker that only waits its turn on a busy machine is not held up. A stand-in would slow
 * every attempt further, until all of them seemed held up, timed out, and conflicted with one
 * another.
 */
final class Watchdog implements Stage {
  private static final long BUSY_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
  private static final long QUIET_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long HELD_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long STUCK_PAST_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long HOPELESS_PAST_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final WorkerPool pool;
  private final Clock clock;
  private final ThrottledLog log;
  private final int threads;
  private final int maxStuck;
  private volatile Set<Activity> reported = Set.of(); // Only this stage writes it.

  /** The CPU time of each slow attempt's thread when the attempt was first seen. */
  private Map<Activity, Long> cpuAtFirstSight = Map.of();

  private long dueNanos;
  private long pauseEndedNanos;

  Watchdog(WorkerPool pool, Clock clock, int threads, int maxStuck) {
    this.pool = pool;
    this.clock = clock;
    this.log = new ThrottledLog(Watchdog.class, clock);
    this.threads = threads;
    this.maxStuck = maxStuck;
    this.dueNanos = clock.nanoTime();
    this.pauseEndedNanos = dueNanos;
  }

  @Override
  public long step() {
    long now = clock.nanoTime();
    // If this thread was kept waiting too, the cause is the collector or the system, and more
    // workers would only add to it.
    if (now - dueNanos > HELD_UP_NANOS / 2) {
      pauseEndedNanos = now;
    }
    boolean debugged = clock.isDebugged();
    int running = 0;
    int slow = 0;
    int heldUp = 0;
    int hopeless = 0;
    var stuck = new HashSet<Activity>();
    var seen = new HashMap<Activity, Long>();
    for (Worker worker : pool.workers()) {
      Activity activity = worker.status.activity();
      if (activity == null || worker.steppedAside) {
        continue;
      }
      // It may have begun since the clock was read, and a negative age would overflow below.
      long age = Math.max(0, now - activity.startedNanos());
      long overrun = debugged ? -1 : age - activity.limitNanos();
      running++;
      long usedNanos = 0;
      if (age > BUSY_TICK_NANOS / 2) {
        slow++;
        long cpuNanos = THREADS.getThreadCpuTime(idOf(worker));
        long firstNanos = cpuAtFirstSight.getOrDefault(activity, cpuNanos);
        seen.put(activity, firstNanos);
        usedNanos = cpuNanos - firstNanos;
      }
      boolean late = Math.min(age, now - pauseEndedNanos) > HELD_UP_NANOS;
      heldUp += overrun > 0 || usedNanos > HELD_UP_NANOS || (late && isBlocked(worker)) ? 1 : 0;
      hopeless += overrun > HOPELESS_PAST_LIMIT_NANOS ? 1 : 0;
      if (overrun > 0) {
        activity.expire();
      }
      if (overrun > STUCK_PAST_LIMIT_NANOS) {
        stuck.add(activity);
        if (!reported.contains(activity)) {
          report(worker, activity, age);
        }
      }
    }
    reported = stuck;
    cpuAtFirstSight = seen;
    if (hopeless > maxStuck) {
      throw new EngineFailure(
          "%d workers are stuck in game code, over the limit of %d. Fix the code whose stacks are logged above, or raise sgs.task.stuck.max."
              .formatted(hopeless, maxStuck));
    }
    int wanted = threads + Math.min(heldUp, maxStuck);
    pool.resize(slow, wanted);
    boolean shortHanded = slow > 0 && pool.hasWaitingWork() && !pool.wakeOne();
    for (int size = pool.available(); size < (shortHanded ? wanted : threads); size++) {
      pool.addWorker();
    }
    pool.wake();
    long tickNanos = running > 0 ? BUSY_TICK_NANOS : QUIET_TICK_NANOS;
    dueNanos = now + tickNanos;
    return tickNanos;
  }

  boolean seesStuckWorker() {
    return !reported.isEmpty();
  }

  /** Java calls a thread runnable while it waits for a socket or a disk, or at a breakpoint. */
  private static boolean isBlocked(Worker worker) {
    ThreadInfo info = THREADS.getThreadInfo(idOf(worker));
    return info != null
        && (info.isInNative()
            || info.isSuspended()
            || info.getThreadState() != Thread.State.RUNNABLE);
  }

  @SuppressWarnings("deprecation") // Thread.threadId() came after Java 17.
  private static long idOf(Worker worker) {
    return worker.thread.getId();
  }

  private void report(Worker worker, Activity activity, long ageNanos) {
    var where = new Throwable("where " + worker.thread.getName() + " is");
    where.setStackTrace(worker.thread.getStackTrace());
    log.warn(
        "{} is stuck: it has run for {} ms. Other workers stand in for up to {} such threads (sgs.task.stuck.max).",
        activity.describe(),
        ageNanos / 1_000_000,
        maxStuck,
        where);
  }
}
