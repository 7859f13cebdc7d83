package io.sgs.simulation.game;

import io.sgs.app.AppContext;
import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.time.Timeline;
import java.io.IOException;
import java.time.Duration;

/** Jobs whose outside work returns, throws or outstays its limit. */
final class Errands {
  private static final Duration TIME_LIMIT = Duration.ofMillis(20);

  private Errands() {}

  static void submit(Turn turn) {
    if (turn.mayBeginWork()) {
      long id = turn.workload.recorder.newId();
      var errand =
          new Errand(
              id,
              turn.dice.nextSeed(),
              turn.generation + 1,
              turn.dice.between(1, 3),
              "queue" + turn.dice.below(2));
      turn.did(new Op.Submit(id, AppContext.getManager(Jobs.class).submit(errand)));
    }
  }

  private record Errand(long id, long seed, int generation, int maxAttempts, String queue)
      implements Job<Long> {
    @Override
    public Long run(String key) throws IOException {
      Workload workload = Workload.current();
      boolean returns = !workload.faults.strikes(Fault.JOB_FAILURE);
      workload.recorder.note(new Entry.JobCalled(id, key, returns));
      workload.timeline.pass(
          workload.faults.strikes(Fault.SLOW_JOB)
              ? 2 * TIME_LIMIT.toNanos()
              : workload.dice.spread(1000, Timeline.MILLISECOND));
      if (!returns) {
        throw new IOException("The other side is down.");
      }
      return id;
    }

    @Override
    public void succeeded(Long result) {
      new Turn(new Cause.JobDone(result, true), seed, generation).playOrFail();
    }

    @Override
    public void failed(Throwable cause) {
      new Turn(new Cause.JobDone(id, false), seed, generation).playOrFail();
    }

    @Override
    public Duration timeLimit() {
      return TIME_LIMIT;
    }
  }
}
