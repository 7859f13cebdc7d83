package io.sgs.app;

/** Lets an exception ask for its transaction to be run again. Causes are not searched. */
public interface ExceptionRetryStatus {
  /** Whether the transaction that this was thrown out of should run again. */
  boolean shouldRetry();
}
