package io.sgs.engine.commit;

import io.sgs.engine.store.Version;
import java.util.List;

/**
 * The commits that one write to the store makes durable.
 *
 * @param attempts in commit order
 * @param writes the last write of each key that transactions read, and every write of any other
 * @param lastSequence every commit up to this one is in this batch or an earlier one
 */
public record Batch(List<Attempt> attempts, List<Version> writes, long lastSequence) {
  static final Batch NONE = new Batch(List.of(), List.of(), 0);
}
