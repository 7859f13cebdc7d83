package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.RoomTick;
import java.util.HashMap;
import java.util.Map;

/**
 * The commit of a new build's start-up divides the history: only the old build runs before it, and
 * only the new one after it. A reload succeeds exactly if its start-up commits, and rooms count
 * their ticks straight through it.
 */
final class ReloadRule implements Rule {
  private enum State {
    NOT_RELOADING,
    RELOADING,
    COMMITTED
  }

  private record Run(int firstBuild, long lastTick) {}

  private final Map<Long, Run> runs = new HashMap<>();
  private State state = State.NOT_RELOADING;
  private int serving; // It is 0 until a boot's first attempt.
  private boolean mustSucceed;

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Booting) {
      state = State.NOT_RELOADING;
      serving = 0;
    } else if (entry instanceof Entry.Reloading reloading) {
      state = State.RELOADING;
      mustSucceed = reloading.mustSucceed();
    } else if (entry instanceof Entry.Reloaded) {
      Breach.unless(state == State.COMMITTED, "A reload succeeded, with no durable start-up.");
      state = State.NOT_RELOADING;
    } else if (entry instanceof Entry.ReloadRefused) {
      Breach.unless(state == State.RELOADING, "A reload was refused, and its start-up committed.");
      Breach.unless(!mustSucceed, "With no fault left, a reload was refused.");
      state = State.NOT_RELOADING;
    } else if (entry instanceof Entry.Settled) {
      Breach.unless(state == State.NOT_RELOADING, "No progress: a reload has not ended.");
    } else if (entry instanceof Entry.Attempted attempted) {
      attempted(attempted.attempt());
    } else if (entry instanceof Entry.Ticked ticked) {
      ticked(ticked.tick());
    }
  }

  private void attempted(Attempt attempt) {
    serving = serving == 0 ? attempt.build() : serving;
    if (!(attempt.cause() instanceof Cause.StartUp)) {
      expectServing(attempt.build(), "began a transaction");
    }
  }

  private void ticked(RoomTick tick) {
    Run run = runs.getOrDefault(tick.run(), new Run(serving, tick.number() - 1));
    expectServing(tick.copiedFor() == 0 ? run.firstBuild : tick.copiedFor(), "ran a tick");
    Breach.unless(
        tick.number() == run.lastTick + 1,
        "Room %d went from tick %d to tick %d.",
        tick.room(),
        run.lastTick,
        tick.number());
    runs.put(tick.run(), new Run(run.firstBuild, tick.number()));
  }

  @Override
  public void begin(Attempt attempt) {
    if (attempt.cause() instanceof Cause.StartUp) {
      Breach.unless(state == State.RELOADING, "A start-up committed twice, or after its refusal.");
      state = State.COMMITTED;
      serving = attempt.build();
    } else {
      expectServing(attempt.build(), "committed");
    }
  }

  private void expectServing(int build, String what) {
    Breach.unless(build == serving, "Build %d %s while build %d served.", build, what, serving);
  }
}
