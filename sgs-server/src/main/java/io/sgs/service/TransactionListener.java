package io.sgs.service;

/** Hears how one attempt at a transaction ends. */
public interface TransactionListener {
  /** Called inside the transaction, before it tries to commit. An exception aborts it. */
  void beforeCompletion();

  /**
   * Called once, outside any transaction: when the commit is durable, or after an abort. All such
   * calls share one thread and come in commit order, so keep them short.
   */
  void afterCompletion(boolean committed);

  /** Names the listener in logs. */
  String getTypeName();
}
