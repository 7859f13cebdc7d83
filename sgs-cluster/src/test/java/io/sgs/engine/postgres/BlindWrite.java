package io.sgs.engine.postgres;

import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.store.Version;
import java.util.List;

/** A transaction that reads nothing, for writing to a store without an engine. */
record BlindWrite(long sequence, List<Version> writes) implements StoreTransaction {
  @Override
  public List<Version> reads() {
    return List.of();
  }

  @Override
  public long[] dependencies() {
    return new long[0];
  }

  @Override
  public List<Scan> scans() {
    return List.of();
  }

  @Override
  public List<AddressedItem> logItems() {
    return List.of();
  }
}
