package io.sgs.simulation.time;

import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.runtime.WorkSource;
import io.sgs.engine.runtime.WorkerStatus;
import io.sgs.simulation.seed.Dice;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One server process. Its stages, workers and pool threads are actors, which sleep unless they are
 * signalled. Unlike the real watchdog, its own only expires attempts and wakes no worker, so a
 * wake-up that the engine forgets is a stall that shows.
 */
public final class SeededPlatform implements Platform {
  /** A few threads of a pool give all the overlap that more would. */
  private static final int MAX_POOL_THREADS = 2;

  private static final long WATCHDOG_TICK_NANOS = 5 * Timeline.MILLISECOND;
  private static final long JOIN_NANOS = 600 * Timeline.SECOND;

  private final Timeline timeline;
  private final Dice dice;
  private final long nanoOrigin;
  private final boolean watched;
  private final List<Actor> actors = new ArrayList<>();
  private Consumer<Throwable> fatal = failure -> {};
  private boolean closed;

  /** Whether the worker whose slice has just begun loses its core when it first reads the clock. */
  private boolean preempting;

  public SeededPlatform(Timeline timeline, Dice dice) {
    this.timeline = timeline;
    this.dice = dice;
    this.watched = dice.chance(0.5);
    // As with System.nanoTime, only differences mean anything, and the count may wrap.
    this.nanoOrigin =
        dice.chance(0.2)
            ? Long.MAX_VALUE - timeline.nanoTime() - dice.spread(1, Timeline.SECOND)
            : dice.nextSeed();
  }

  @Override
  public long nanoTime() {
    if (preempting) {
      preempting = false;
      timeline.interleave();
    }
    return nanoOrigin + timeline.nanoTime();
  }

  @Override
  public long wallMillis() {
    return timeline.wallMillis();
  }

  @Override
  public long randomSeed() {
    return dice.nextSeed();
  }

  @Override
  public Actor startStage(String name, Stage stage) {
    Actor actor = timeline.start(new Mortal(stage));
    actors.add(actor);
    if (closed) {
      actor.stop();
    }
    return actor;
  }

  @Override
  public Signal startWorkers(WorkSource source, int threads, int maxStuck) {
    var workers = new ArrayList<Actor>();
    Signal signal =
        () -> {
          if (source.ready() > 0) {
            workers.forEach(Actor::wake);
          }
        };
    List<WorkerStatus> statuses = Stream.generate(WorkerStatus::new).limit(threads).toList();
    Signal watchdog = watched ? startStage("watchdog", () -> expireLate(statuses)) : Signal.NONE;
    for (WorkerStatus status : statuses) {
      workers.add(startStage("worker", () -> runSlice(source, status, signal, watchdog)));
    }
    return signal;
  }

  @Override
  public boolean keepsRealTime() {
    return watched;
  }

  private long expireLate(List<WorkerStatus> statuses) {
    long delayNanos = Stage.IDLE;
    for (WorkerStatus status : statuses) {
      WorkerStatus.Activity activity = status.activity();
      if (activity != null) {
        delayNanos = WATCHDOG_TICK_NANOS;
        if (nanoTime() - activity.startedNanos() > activity.limitNanos()) {
          activity.expire();
        }
      }
    }
    return delayNanos;
  }

  private long runSlice(WorkSource source, WorkerStatus status, Signal others, Signal watchdog) {
    if (source.ready() > 0) {
      watchdog.wake();
    }
    // A worker first reads the clock after it has taken its work, and before it begins it.
    preempting = true;
    boolean worked = source.runSlice(status);
    preempting = false;
    if (!worked) {
      return Stage.IDLE;
    }
    others.wake();
    return 0;
  }

  @Override
  public Executor startPool(String name, int threads, int maxQueued) {
    var queue = new ArrayDeque<Runnable>();
    var pool = new ArrayList<Actor>();
    return job -> {
      if (closed || queue.size() >= maxQueued) {
        throw new RejectedExecutionException("The pool '" + name + "' is full or closed.");
      }
      queue.add(job);
      if (pool.size() < Math.min(threads, MAX_POOL_THREADS)) {
        pool.add(startStage(name, () -> runFirst(queue)));
      }
      pool.forEach(Actor::wake);
    };
  }

  private static long runFirst(Queue<Runnable> jobs) {
    Runnable job = jobs.poll();
    if (job == null) {
      return Stage.IDLE;
    }
    job.run();
    return 0;
  }

  /** Throws {@code CancellationException} if the process is killed meanwhile. */
  @Override
  public boolean await(BooleanSupplier condition, Duration timeout) {
    BooleanSupplier over = () -> closed || condition.getAsBoolean();
    Coroutine caller = Coroutine.current();
    boolean met =
        caller == null
            ? timeline.runUntil(over, timeout.toNanos())
            : poll(caller, over, timeout.toNanos());
    if (closed) {
      throw new CancellationException("The process was killed.");
    }
    return met;
  }

  /** It looks less often as the wait grows, so that a long one takes few steps. */
  private boolean poll(Coroutine caller, BooleanSupplier condition, long timeoutNanos) {
    long startNanos = timeline.nanoTime();
    while (!condition.getAsBoolean()) {
      long waitedNanos = timeline.nanoTime() - startNanos;
      if (waitedNanos > timeoutNanos) {
        return false;
      }
      caller.pause(waitedNanos / 4);
    }
    return true;
  }

  @Override
  public <T extends @Nullable Object> T join(CompletableFuture<T> future) {
    if (!await(future::isDone, Duration.ofNanos(JOIN_NANOS))) {
      throw new IllegalStateException("No progress: a call was not answered in ten minutes.");
    }
    return future.join();
  }

  @Override
  public void onFatal(Consumer<Throwable> handler) {
    fatal = handler;
  }

  /** Holds up all its threads, but for the steps that are on the stack. */
  public void pause(long nanos) {
    actors.forEach(actor -> actor.stalledUntilNanos = timeline.nanoTime() + nanos);
  }

  /** Whether the innermost step that is running is of this process. */
  public boolean isStepping() {
    return actors.contains(timeline.currentActor());
  }

  public boolean isClosed() {
    return closed;
  }

  /** Steps that are on the stack run to their end, but nobody hears how they fare. */
  @Override
  public void close() {
    closed = true;
    actors.forEach(Actor::stop);
  }

  /** A thread that an uncaught exception ends. */
  private final class Mortal implements Stage {
    private final Stage stage;
    private boolean dead;

    Mortal(Stage stage) {
      this.stage = stage;
    }

    @Override
    public long step() {
      try {
        return dead ? IDLE : stage.step();
      } catch (RuntimeException | Error failure) {
        dead = true;
        if (!closed) {
          fatal.accept(failure);
        }
        return IDLE;
      }
    }
  }
}
