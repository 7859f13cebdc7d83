package io.sgs.engine.testing;

import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.StoreTransaction;
import io.sgs.engine.store.Version;
import java.util.List;

/** A transaction that reads nothing, for writing to a store without an engine. */
public record BlindWrite(long sequence, List<Version> writes) implements StoreTransaction {
  @Override
  public List<Version> reads() {
    return List.of();
  }

  @Override
  public List<KeyRange> rangeReads() {
    return List.of();
  }

  @Override
  public long[] dependencies() {
    return new long[0];
  }
}
