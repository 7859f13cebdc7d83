package io.sgs.service;

import org.jspecify.annotations.Nullable;

/** One attempt at a transaction. A retry is a new one. */
public interface Transaction {
  /** Differs from that of every other attempt in this world. */
  byte[] getId();

  /** In milliseconds since the epoch. */
  long getCreationTime();

  /** The time limit in milliseconds, or {@code Long.MAX_VALUE} if there is none. */
  long getTimeout();

  /**
   * Throws {@link io.sgs.app.TransactionTimeoutException} once the time is up, and {@link
   * io.sgs.app.TransactionNotActiveException} if it has been aborted or has ended.
   */
  void checkTimeout();

  /**
   * Dooms it, unless it is doomed already. It is repeated if {@code cause} is an {@link
   * io.sgs.app.ExceptionRetryStatus} that asks for that.
   */
  void abort(Throwable cause);

  /** Whether it is doomed, so that nothing it did will take effect. */
  boolean isAborted();

  /** What first doomed it, or null. */
  @Nullable Throwable getAbortCause();

  /** Adds a listener. Adding the same one again does nothing. */
  void registerListener(TransactionListener listener);
}
