package io.sgs.engine.txn;

/** What a transaction is run for. */
public interface Origin {
  Owner owner();

  /** Names the callback or task and its player, for logs. Any thread may call it. */
  String describe();
}
