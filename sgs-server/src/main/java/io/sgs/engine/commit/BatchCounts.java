package io.sgs.engine.commit;

/**
 * What the store has been given since the boot.
 *
 * @param transactions those in the batches, refused ones included
 */
public record BatchCounts(long batches, long transactions, long refused) {
  BatchCounts plusBatch(int size, int refusals) {
    return new BatchCounts(batches + 1, transactions + size, refused + refusals);
  }
}
