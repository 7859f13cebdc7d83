package io.sgs.engine.rooms;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.boot.RoomModule;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.runtime.WorkSource;
import io.sgs.engine.runtime.WorkerStatus;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.store.StoreFailedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Runs each room's ticks when they are due. As a stage it moves due rooms to a queue, and as a work
 * source it gives them to a pool of threads that run nothing else. That pool has the same watchdog
 * as the transactions' workers, so another thread stands in for one that a room holds up.
 *
 * <p>A wake-up costs as much as a small room's tick. So rooms tick in groups, and the groups are
 * spread over the period.
 */
final class Ticker implements Stage, WorkSource {
  private static final long GROUP_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
  private static final int ROOMS_PER_GROUP = 8;

  /** A room that is later than this many ticks skips the rest. */
  private static final int MAX_CATCH_UP_TICKS = 3;

  private static final long TICK_LIMIT_NANOS = TimeUnit.SECONDS.toNanos(1);

  /**
   * The watchdog looks at a late tick every 5 ms, and after this many looks the room is closed.
   * They are counted and not timed, so that a pause of the whole process closes no room.
   */
  private static final int LOOKS_BEFORE_CLOSING = 600;

  /** A minute outlasts the time limits of a database that is away, which is no fault of a room. */
  private static final int LOOKS_AT_A_WAIT_FOR_THE_STORE = 12_000;

  private final Platform platform;
  private final GameFailures failures;
  private final long originNanos;

  // A game without rooms has none of these threads.
  private final Supplier<Signal> stage;
  private final Supplier<Signal> threads;

  @GuardedBy("this")
  private final PriorityQueue<RoomRun> waiting =
      new PriorityQueue<>(
          (one, other) ->
              one.dueNanos == other.dueNanos
                  ? Long.compare(one.order, other.order)
                  : Long.signum(one.dueNanos - other.dueNanos));

  @GuardedBy("this")
  private final ArrayDeque<RoomRun> ready = new ArrayDeque<>();

  @GuardedBy("this")
  private long started;

  @GuardedBy("this")
  private boolean hurrying;

  @GuardedBy("this")
  private final List<RoomRun> ticking = new ArrayList<>();

  @GuardedBy("this")
  private boolean held;

  private volatile int readyCount; // It is written under this ticker's lock.

  Ticker(RoomModule.Parts parts) {
    this.platform = parts.platform();
    this.failures = parts.failures();
    this.originNanos = platform.nanoTime();
    int count = Math.max(2, parts.config().get(Settings.TASK_THREADS));
    int maxStuck = parts.config().get(Settings.TASK_STUCK_MAX);
    this.stage = Suppliers.memoize(() -> platform.startStage("ticks", this));
    this.threads = Suppliers.memoize(() -> platform.startWorkers(this, count, maxStuck));
  }

  /** The first tick is due at once. */
  void start(RoomRun run) {
    synchronized (this) {
      run.order = started++;
      run.dueNanos = platform.nanoTime();
      waiting.add(run);
    }
    stage.get().wake();
  }

  /** Makes every room due now, as the server stops. */
  void hurry() {
    synchronized (this) {
      hurrying = true;
      if (started == 0) {
        return;
      }
    }
    stage.get().wake();
  }

  /** Keeps ticks from starting, or lets them start again. */
  void setHeld(boolean holding) {
    synchronized (this) {
      held = holding;
      readyCount = held ? 0 : ready.size();
      if (started == 0) {
        return;
      }
    }
    stage.get().wake();
  }

  /** A tick that the server has given up on does not count, since it may never end. */
  synchronized boolean isTicking() {
    return !ticking.stream().allMatch(RoomRun::isDiscarded);
  }

  @Override
  public long step() {
    long delayNanos;
    synchronized (this) {
      long nowNanos = platform.nanoTime();
      while (!waiting.isEmpty() && (hurrying || waiting.element().dueNanos - nowNanos <= 0)) {
        ready.addLast(waiting.remove());
      }
      readyCount = held ? 0 : ready.size();
      delayNanos = waiting.isEmpty() ? IDLE : waiting.element().dueNanos - nowNanos;
      if (ready.isEmpty()) {
        return delayNanos;
      }
    }
    threads.get().wake();
    // The next look wakes another thread if the one that took these is held up.
    return Math.min(delayNanos, GROUP_NANOS);
  }

  @Override
  public String name() {
    return "room";
  }

  @Override
  public int ready() {
    return readyCount;
  }

  @Override
  public synchronized boolean needsAnotherWorker(int awake, long waitingNanos) {
    return !ready.isEmpty() && platform.nanoTime() - ready.getFirst().dueNanos >= GROUP_NANOS;
  }

  @Override
  public boolean runSlice(WorkerStatus status) {
    RoomRun run;
    long dueNanos;
    synchronized (this) {
      run = held ? null : ready.pollFirst();
      if (run == null) {
        return false;
      }
      ticking.add(run);
      readyCount = ready.size();
      dueNanos = run.dueNanos;
    }
    long nowNanos = platform.nanoTime();
    status.show(new Ticking(run, nowNanos));
    long periodNanos = tick(run, nowNanos - dueNanos);
    status.show(null);
    if (ended(run, periodNanos)) {
      stage.get().wake();
    }
    return true;
  }

  private long tick(RoomRun run, long latenessNanos) {
    try {
      return run.tick(latenessNanos);
    } catch (OutOfMemoryError | StoreFailedException fatal) {
      throw fatal;
    } catch (Throwable failure) {
      if (!run.isDiscarded()) {
        run.host.failed(run, failure);
        failures.failed("A tick of room " + run.id(), failure);
      }
      return 0;
    } finally {
      // A flag that game code left set must not fail another room's sleep or I/O.
      Thread.interrupted();
    }
  }

  /** Returns whether the stage may be sleeping past the run's next tick. */
  private synchronized boolean ended(RoomRun run, long periodNanos) {
    ticking.remove(run);
    if (periodNanos == 0) {
      return false;
    }
    long groups = periodNanos / GROUP_NANOS;
    long phaseNanos = originNanos + run.order / ROOMS_PER_GROUP % groups * GROUP_NANOS;
    long earliestNanos = platform.nanoTime() - MAX_CATCH_UP_TICKS * periodNanos;
    long afterNanos = run.dueNanos - earliestNanos > 0 ? run.dueNanos : earliestNanos;
    run.dueNanos = afterNanos + periodNanos - Math.floorMod(afterNanos - phaseNanos, periodNanos);
    waiting.add(run);
    return hurrying || waiting.element() == run;
  }

  private static final class Ticking implements WorkerStatus.Activity {
    private final RoomRun run;
    private final long startedNanos;

    // The watchdog owns these.
    private int looks;
    private int looksAtWaits;

    Ticking(RoomRun run, long startedNanos) {
      this.run = run;
      this.startedNanos = startedNanos;
    }

    @Override
    public long startedNanos() {
      return startedNanos;
    }

    @Override
    public long limitNanos() {
      return TICK_LIMIT_NANOS;
    }

    /** Java cannot stop the thread. Another try would only cost another one, so the room ends. */
    @Override
    public void expire() {
      if (run.mayBeWaitingForStore()
          ? ++looksAtWaits == LOOKS_AT_A_WAIT_FOR_THE_STORE
          : ++looks == LOOKS_BEFORE_CLOSING) {
        run.host.end(run, "One of its ticks did not end.");
      }
    }

    @Override
    public String describe() {
      return "A tick of room " + run.id();
    }
  }
}
