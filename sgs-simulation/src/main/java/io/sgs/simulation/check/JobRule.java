package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A job is called only once it is durable, always with its own key, and calls back exactly once.
 */
final class JobRule implements Rule {
  private final FailureRule failures;
  private final Map<Long, String> pendingKeys = new TreeMap<>();
  private final Set<String> usedKeys = new HashSet<>();
  private final Set<Long> called = new HashSet<>();
  private final Set<Long> returned = new HashSet<>();

  JobRule(FailureRule failures) {
    this.failures = failures;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.JobCalled call) {
      String key = pendingKeys.get(call.job());
      Breach.unless(
          call.key().equals(key),
          "%s, but the key of the durable, unfinished job is %s.",
          call,
          key);
      called.add(call.job());
      if (call.returned()) {
        returned.add(call.job());
      }
    } else if (entry instanceof Entry.Settled) {
      for (long job : pendingKeys.keySet()) {
        Breach.unless(
            failures.hasFailed(new Cause.JobDone(job, true))
                || failures.hasFailed(new Cause.JobDone(job, false)),
            "No callback of job %d ever committed.",
            job);
      }
    }
  }

  @Override
  public void begin(Attempt attempt) {
    if (attempt.cause() instanceof Cause.JobDone done) {
      Breach.unless(
          pendingKeys.remove(done.job()) != null,
          "A job called back twice, or was never submitted.");
      Breach.unless(
          (done.succeeded() ? returned : called).contains(done.job()),
          "A job called back with an outcome that it never had.");
    }
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.Submit submit) {
      Breach.unless(usedKeys.add(submit.key()), "Two jobs have the key %s.", submit.key());
      pendingKeys.put(submit.job(), submit.key());
    }
  }
}
