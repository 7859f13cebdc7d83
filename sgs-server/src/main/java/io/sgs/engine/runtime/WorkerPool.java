package io.sgs.engine.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run game code.
 *
 * <p>Waking a thread costs as much as ten short transactions, so a signal wakes a worker only if
 * none is awake, or if those awake have more ahead of them than a wake-up costs, going by how long
 * recent slices took. When that guess is wrong, the {@link Watchdog} wakes another.
 *
 * <p>A worker that is about to wait for a distant store <em>steps aside</em>, and until it is back
 * counts as neither awake nor asleep. If that leaves too few, the watchdog starts another. The
 * worker does not, because a new thread would inherit from the game code on its stack, and keep
 * that build alive after a reload.
 *
 * <p>No worker ends before the pool does. A stand-in that is no longer needed sleeps until a worker
 * is held up again, so the pool cannot run out of threads. In its life it starts at most {@code
 * sgs.task.stuck.max} extra ones, and as many as may step aside at once.
 */
final class WorkerPool implements Signal {
  static final long STACK_BYTES = 4 << 20;

  /** One slow slice says little about the next, so it counts as no longer than this. */
  private static final long MAX_COUNTED_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  private static final ThreadLocal<@Nullable Worker> CURRENT = new ThreadLocal<>();

  final LateSignal watchdog = new LateSignal();

  private final WorkSource source;
  private final ThreadFactory threads;
  private final List<Worker> workers = new CopyOnWriteArrayList<>();

  @GuardedBy("itself")
  private final ArrayDeque<Worker> sleepers = new ArrayDeque<>();

  private final AtomicInteger aside = new AtomicInteger();
  private volatile int sleeping; // It is written under the sleepers' lock.
  private volatile int held; // The watchdog counts the workers in a long attempt here.
  private volatile int maxAwake = Integer.MAX_VALUE; // The watchdog writes it.
  private volatile long sliceNanos; // It is a moving average, so lost updates do no harm.
  private volatile boolean stopped;

  WorkerPool(WorkSource source, ThreadFactory threads) {
    this.source = source;
    this.threads = threads;
  }

  @Override
  public void wake() {
    int asleep = sleeping;
    if (asleep == 0) {
      return;
    }
    int ready = source.ready();
    int awake = available() - asleep - held;
    if (ready > 0 && (awake <= 0 || source.needsAnotherWorker(awake, ready * sliceNanos))) {
      wakeOne();
    }
  }

  /** Returns false if nobody was asleep, or as many are awake as may be. */
  boolean wakeOne() {
    Worker worker;
    synchronized (sleepers) {
      worker = available() - sleepers.size() < maxAwake ? sleepers.pollLast() : null;
      sleeping = sleepers.size();
    }
    if (worker == null) {
      return false;
    }
    worker.asleep = false;
    LockSupport.unpark(worker.thread);
    return true;
  }

  /** How many workers have not stepped aside. */
  int available() {
    return workers.size() - aside.get();
  }

  /** Runs {@code wait}. If this thread is a worker of any pool, it steps aside for that long. */
  static <T extends @Nullable Object> T withStandIn(Supplier<T> wait) {
    Worker worker = CURRENT.get();
    return worker == null ? wait.get() : worker.stepAsideFor(wait);
  }

  boolean hasWaitingWork() {
    return source.ready() > 0;
  }

  List<Worker> workers() {
    return workers;
  }

  void addWorker() {
    var worker = new Worker();
    workers.add(worker);
    worker.thread.start();
  }

  /** Notes how many workers are held up, and how many may be awake, those included. */
  void resize(int heldUp, int wanted) {
    held = heldUp;
    maxAwake = wanted;
  }

  void stop() {
    stopped = true;
    workers.forEach(worker -> LockSupport.unpark(worker.thread));
  }

  final class Worker {
    final WorkerStatus status = new WorkerStatus();
    final Thread thread = threads.newThread(this::run);
    volatile boolean steppedAside;
    private volatile boolean asleep;

    private <T extends @Nullable Object> T stepAsideFor(Supplier<T> wait) {
      steppedAside = true;
      aside.incrementAndGet();
      try {
        if (available() < maxAwake) {
          watchdog.wake();
        }
        wake();
        return wait.get();
      } finally {
        aside.decrementAndGet();
        steppedAside = false;
      }
    }

    private void run() {
      CURRENT.set(this);
      while (!stopped) {
        long start = System.nanoTime();
        // A stand-in must also rest while work keeps coming, or a busy spell would never shed it.
        if (available() - sleeping <= maxAwake && source.runSlice(status)) {
          long took = Math.min(System.nanoTime() - start, MAX_COUNTED_NANOS);
          long average = sliceNanos;
          sliceNanos = average + (took - average) / 16;
          wake();
        } else {
          sleep();
        }
      }
    }

    private void sleep() {
      asleep = true;
      synchronized (sleepers) {
        sleepers.addLast(this);
        sleeping = sleepers.size();
      }
      wake(); // Work may have come while this worker still counted as awake.
      while (asleep && !stopped) {
        Thread.interrupted(); // Game code may have left the flag set, which would make this spin.
        LockSupport.park();
      }
    }
  }
}
