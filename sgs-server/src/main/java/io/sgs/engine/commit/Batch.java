package io.sgs.engine.commit;

import io.sgs.engine.store.Version;
import java.util.ArrayList;
import java.util.List;

/**
 * The commits that one write to the store makes durable.
 *
 * @param attempts in commit order
 * @param lastSequence every commit up to this one is in this batch or an earlier one
 */
public record Batch(List<Attempt> attempts, long lastSequence) {
  /** What the batch leaves in the store, which omits the writes that it overwrites itself. */
  List<Version> finalWrites() {
    var writes = new ArrayList<Version>(attempts.size());
    for (Attempt attempt : attempts) {
      List<Version> own = attempt.writes();
      for (int i = 0; i < own.size(); i++) {
        Version write = own.get(i);
        if (!write.isSuperseded()) {
          writes.add(write);
        }
      }
    }
    return writes;
  }
}
