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

  /**
   * Names this transaction in logs, metrics and the console, in place of the class of its listener
   * or task. A listener that handles many kinds of message calls it once it knows the kind. The
   * last call counts.
   *
   * <p>Use a fixed set of names, and never text that a client has sent. A name is cut at 64
   * characters. Metrics and the console tell the first 256 names apart, and count the rest as one.
   *
   * @throws IllegalArgumentException if the name is empty
   */
  default void setName(String name) {}
}
