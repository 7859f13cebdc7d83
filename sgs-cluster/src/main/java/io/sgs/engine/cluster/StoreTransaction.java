package io.sgs.engine.cluster;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import java.util.List;

/** A transaction that this node has validated, as the store sees it. */
public interface StoreTransaction {
  /**
   * What one look at a range found.
   *
   * @param found the versions that others had written
   * @param hidden the keys that the transaction itself had written by then
   */
  record Scan(KeyRange range, List<Version> found, List<Key> hidden) {}

  /** An item for the logs of some nodes of a {@link SharedStore}. */
  @SuppressWarnings("ArrayRecordComponent") // Items are never compared.
  record AddressedItem(byte[] item, int[] nodes) {}

  /** Its place in this node's commit order. */
  long sequence();

  List<Version> reads();

  /** One version for each key; an absent one deletes. */
  List<Version> writes();

  /**
   * The sequences of the transactions it cannot commit without, beyond those that wrote its {@link
   * #reads}.
   */
  long[] dependencies();

  List<Scan> scans();

  List<AddressedItem> logItems();
}
