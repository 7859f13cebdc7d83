package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import java.util.HashSet;
import java.util.Set;

/**
 * Only what the game fails on purpose is dropped, it commits nothing, and nothing is left behind.
 */
final class FailureRule implements Rule {
  private final Set<Cause> failed = new HashSet<>();

  boolean hasFailed(Cause cause) {
    return failed.contains(cause);
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Attempted attempted
        && attempted.attempt().ops().contains(new Op.Fail())) {
      failed.add(attempted.attempt().cause());
    } else if (entry instanceof Entry.Broke broke) {
      throw new Breach("%s failed: %s", broke.what(), broke.cause());
    } else if (entry instanceof Entry.Remaining left) {
      Breach.unless(left.count() == 0, "All is over, but %d %s remain.", left.count(), left.what());
    }
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    Breach.unless(!(op instanceof Op.Fail), "An attempt that threw was committed.");
  }
}
