package io.sgs.engine.store;

import java.util.List;

/** A transaction that this node has validated, as the store sees it. */
public interface StoreTransaction {
  /** Its place in this node's commit order. */
  long sequence();

  List<Version> reads();

  List<KeyRange> rangeReads();

  /** One version for each key; an absent one deletes. */
  List<Version> writes();

  /**
   * The sequences of the transactions it cannot commit without, beyond those that wrote its {@link
   * #reads}.
   */
  long[] dependencies();
}
