package io.sgs.engine.txn;

import java.util.Map;

/** What a transaction is run for. */
public interface Origin {
  Owner owner();

  /** Names the callback or task and its player, for logs. Any thread may call it. */
  String describe();

  /** What {@link Transaction#computeOnce} has computed in any of the attempts so far. */
  Map<Object, Object> keptResults();
}
