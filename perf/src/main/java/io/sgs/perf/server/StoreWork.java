package io.sgs.perf.server;

import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.schedule.EventRunner;

/**
 * What a store has been given since the start, and what its database has spent on it.
 *
 * @param transactions those in the batches, refused ones included
 * @param retries the attempts that the server itself aborted, {@code timeouts} included. Both are
 *     negative if an earlier release does not count them.
 * @param databaseCpuNanos -1 unless the harness started a database
 */
public record StoreWork(
    long batches,
    long transactions,
    long refused,
    long retries,
    long timeouts,
    long databaseCpuNanos) {
  static final StoreWork NONE = new StoreWork(0, 0, 0, 0, 0, -1);

  static StoreWork of(BatchWriter.Counts counts, EventRunner.Aborts aborts) {
    return new StoreWork(
        counts.batches(),
        counts.transactions(),
        counts.refused(),
        aborts.all(),
        aborts.timeouts(),
        -1);
  }

  StoreWork plus(StoreWork other) {
    return new StoreWork(
        batches + other.batches,
        transactions + other.transactions,
        refused + other.refused,
        retries + other.retries,
        timeouts + other.timeouts,
        Math.max(databaseCpuNanos, other.databaseCpuNanos));
  }
}
