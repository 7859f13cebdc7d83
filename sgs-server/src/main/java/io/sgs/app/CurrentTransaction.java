package io.sgs.app;

import java.util.function.Supplier;

/**
 * Lets a library gather what one transaction does, and act on it once. Get it with {@code
 * AppContext.getManager(CurrentTransaction.class)}. Nothing given to it is stored, and a retry
 * starts with none of it. Outside a transaction its methods throw {@link
 * TransactionNotActiveException}.
 */
public interface CurrentTransaction {
  /** Returns this transaction's one object of a type, which {@code initial} makes at first use. */
  <T> T local(Class<T> type, Supplier<? extends T> initial);

  /**
   * Runs an action inside this transaction, once its callback or task has returned. Actions run in
   * the order given, and may add others. An exception from one fails the transaction.
   */
  void beforeCommit(Runnable action);
}
