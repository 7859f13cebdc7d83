package io.sgs.simulation.time;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Stage;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.seed.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The clocks, and the choice of who steps next. It outlives the server's boots.
 *
 * <p>Steps nest: one that calls {@link #interleave} or {@link #pass} waits on the stack while
 * others run. So an inner step always ends before the outer one, and races finer than that are left
 * to the tests with real threads.
 */
public final class Timeline implements Clock {
  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1000 * MILLISECOND;

  /** Keeps a transaction well under the 30 s at which it fails for good. */
  private static final long LONGEST_STEP_NANOS = 5 * SECOND;

  /** Far more than any run needs, unless something spins. */
  private static final long MAX_STEPS = 1_000_000;

  private static final List<Integer> WEIGHTS = List.of(1, 4, 4, 16);

  private final Dice dice;
  private final Faults faults;
  private final double interleaveChance;
  private final List<Actor> actors = new ArrayList<>();
  private Runnable beforeStep = () -> {};
  private long nanos;
  private long wallOffsetMillis = 1_700_000_000_000L;
  private long latestWallMillis;
  private long steps;
  private long currentStep;
  private @Nullable Actor currentActor;
  private int depth;
  private long outermostStartNanos;
  private @Nullable Throwable failure;

  public Timeline(Dice dice, Faults faults) {
    this.dice = dice;
    this.faults = faults;
    this.interleaveChance = dice.pick(List.of(0.03, 0.15, 0.5));
  }

  @Override
  public long nanoTime() {
    return nanos;
  }

  @Override
  public long wallMillis() {
    return wallOffsetMillis + nanos / MILLISECOND;
  }

  public long latestWallMillis() {
    return Math.max(latestWallMillis, wallMillis());
  }

  /** Undoes any jump backwards, so that all that waits on the wall clock falls due soon. */
  public void mendWallClock() {
    wallOffsetMillis += latestWallMillis() - wallMillis();
  }

  public long steps() {
    return steps;
  }

  /** Names the innermost step that is running. */
  public long currentStep() {
    return currentStep;
  }

  /** The actor of that step. */
  @Nullable Actor currentActor() {
    return currentActor;
  }

  public Actor start(Stage stage) {
    var actor = new Actor(stage, dice.pick(WEIGHTS));
    actors.add(actor);
    return actor;
  }

  public void beforeEachStep(Runnable action) {
    beforeStep = action;
  }

  /** May let a few other actors step before the caller goes on. */
  public void interleave() {
    if (!dice.chance(interleaveChance)) {
      return;
    }
    Coroutine caller = Coroutine.current();
    if (caller != null) {
      caller.pause(0);
    } else {
      long left = dice.spread(1, 20);
      while (left-- > 0 && mayNest() && step()) {}
    }
  }

  /** Lets the others run for a while. */
  public void pass(long durationNanos) {
    runUntil(() -> !mayNest(), durationNanos);
  }

  /**
   * Returns false if the time ran out first.
   *
   * @throws IllegalStateException if an actor threw, and the caller is not inside a step
   */
  public boolean runUntil(BooleanSupplier condition, long timeoutNanos) {
    long deadline = nanos + timeoutNanos;
    while (failure == null && !condition.getAsBoolean()) {
      if (nanos >= deadline) {
        return false;
      }
      if (!step()) {
        nanos =
            Math.min(deadline, actors.stream().mapToLong(Actor::readyNanos).min().orElse(deadline));
      }
    }
    if (failure != null && depth == 0) {
      throw new IllegalStateException(failure.toString(), failure);
    }
    return true;
  }

  private boolean mayNest() {
    return failure == null && (depth == 0 || nanos - outermostStartNanos < LONGEST_STEP_NANOS);
  }

  private boolean step() {
    Actor actor = pick();
    if (actor == null) {
      return false;
    }
    if (++steps > MAX_STEPS) {
      failure = new IllegalStateException("No progress: the run took " + MAX_STEPS + " steps.");
    }
    nanos += dice.between(1_000, 30_000);
    disturbClocks();
    beforeStep.run();
    if (faults.strikes(Fault.THREAD_STALL)) {
      actor.stalledUntilNanos = nanos + dice.spread(MILLISECOND, SECOND);
    } else if (!actor.stopped) {
      run(actor);
    }
    return true;
  }

  private void disturbClocks() {
    if (depth == 0 && faults.strikes(Fault.PROCESS_PAUSE)) {
      nanos += dice.spread(10 * MILLISECOND, 60 * SECOND);
    }
    if (faults.strikes(Fault.WALL_CLOCK_JUMP)) {
      latestWallMillis = latestWallMillis();
      wallOffsetMillis += dice.spread(10, 86_400_000) * (dice.chance(0.5) ? 1 : -1);
    }
  }

  private @Nullable Actor pick() {
    actors.removeIf(actor -> actor.stopped);
    int total = 0;
    for (Actor actor : actors) {
      total += actor.readyNanos() <= nanos ? actor.weight : 0;
    }
    int ticket = total == 0 ? 0 : dice.below(total);
    for (Actor actor : actors) {
      if (actor.readyNanos() <= nanos && (ticket -= actor.weight) < 0) {
        return actor;
      }
    }
    return null;
  }

  private void run(Actor actor) {
    if (depth++ == 0) {
      outermostStartNanos = nanos;
    }
    long outerStep = currentStep;
    Actor outerActor = currentActor;
    currentStep = steps;
    currentActor = actor;
    actor.running = true;
    actor.dueNanos = Long.MAX_VALUE;
    try {
      long delayNanos = actor.stage.step();
      if (delayNanos < Long.MAX_VALUE - nanos) {
        actor.dueNanos = Math.min(actor.dueNanos, nanos + delayNanos);
      }
    } catch (RuntimeException | Error thrown) {
      // Kept from the step beneath, which would take it for a failure of its own.
      failure = Objects.requireNonNullElse(failure, thrown);
    } finally {
      actor.running = false;
      currentStep = outerStep;
      currentActor = outerActor;
      depth--;
    }
  }
}
