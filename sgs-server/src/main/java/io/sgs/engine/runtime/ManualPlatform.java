package io.sgs.engine.runtime;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the engine on the calling thread, over a clock that moves only when told to. */
public final class ManualPlatform implements Platform {
  /** Self-rescheduling work never runs out, so after this many rounds time is made to pass. */
  private static final int ROUNDS_PER_INSTANT = 10_000;

  private static final long MILLISECOND = 1_000_000;

  private final SplittableRandom random;
  private final List<Step> steps = new ArrayList<>();
  private final ArrayDeque<Runnable> jobs = new ArrayDeque<>();
  private final long startMillis;
  private long nanos;

  public ManualPlatform(long seed, long wallMillis) {
    this.random = new SplittableRandom(seed);
    this.startMillis = wallMillis;
  }

  @Override
  public long nanoTime() {
    return nanos;
  }

  @Override
  public long wallMillis() {
    return startMillis + nanos / MILLISECOND;
  }

  @Override
  public long randomSeed() {
    return random.nextLong();
  }

  @Override
  public Signal startStage(String name, Stage stage) {
    var step = new Step(stage);
    steps.add(step);
    return step;
  }

  @Override
  public Signal startWorkers(WorkSource source, int threads, int maxStuck) {
    var status = new WorkerStatus();
    return startStage("worker", () -> source.runSlice(status) ? 0 : Stage.IDLE);
  }

  @Override
  public Executor startPool(String name, int threads, int maxQueued) {
    return jobs::add;
  }

  @Override
  public boolean await(BooleanSupplier condition, Duration timeout) {
    long deadline = nanos + timeout.toNanos();
    long busyNanos = 0; // Doubles, so that endless work lets a long wait end too.
    while (!condition.getAsBoolean()) {
      boolean idle = runUntilIdle();
      if (condition.getAsBoolean()) {
        break;
      }
      if (nanos >= deadline) {
        return false;
      }
      busyNanos = idle ? 0 : Math.max(MILLISECOND, busyNanos * 2);
      nanos = Math.min(deadline, idle ? nextDueNanos() : nanos + busyNanos);
    }
    return true;
  }

  @Override
  public <T extends @Nullable Object> T join(CompletableFuture<T> future) {
    if (!await(future::isDone, Duration.ofMinutes(10))) {
      throw new IllegalStateException("The work did not finish in ten minutes of simulated time.");
    }
    return future.join();
  }

  /** Failures need no handler here: they reach whoever is driving the platform. */
  @Override
  public void onFatal(Consumer<Throwable> handler) {}

  @Override
  public void close() {
    steps.clear();
    jobs.clear();
  }

  /** Runs all that is due now, and returns false if more kept coming. */
  public boolean runUntilIdle() {
    for (int round = 0; round < ROUNDS_PER_INSTANT; round++) {
      if (!runRound()) {
        return true;
      }
    }
    return false;
  }

  /** Moves the clock, stopping to run whatever falls due on the way. */
  public void advance(Duration duration) {
    await(() -> false, duration);
  }

  /** Moves the clock and runs nothing, as time passes inside slow game code. */
  public void skip(Duration duration) {
    nanos += duration.toNanos();
  }

  private boolean runRound() {
    boolean worked = !jobs.isEmpty();
    for (int queued = jobs.size(); queued > 0 && !jobs.isEmpty(); queued--) {
      jobs.remove().run();
    }
    for (int i = 0; i < steps.size(); i++) {
      worked |= steps.get(i).runIfDue();
    }
    return worked;
  }

  private long nextDueNanos() {
    return steps.stream().mapToLong(step -> step.dueNanos).min().orElse(Long.MAX_VALUE);
  }

  private final class Step implements Signal {
    private final Stage stage;
    private long dueNanos;

    Step(Stage stage) {
      this.stage = stage;
    }

    @Override
    public void wake() {
      dueNanos = nanos;
    }

    boolean runIfDue() {
      if (dueNanos > nanos) {
        return false;
      }
      dueNanos = Long.MAX_VALUE;
      long delay = stage.step();
      if (delay < Long.MAX_VALUE - nanos) {
        dueNanos = Math.min(dueNanos, nanos + delay);
      }
      return true;
    }
  }
}
