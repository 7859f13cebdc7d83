package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** The current transaction was aborted. It will be run again. */
public class TransactionAbortedException extends TransactionException
    implements ExceptionRetryStatus {
  private static final long serialVersionUID = 1;

  public TransactionAbortedException(@Nullable String message) {
    super(message);
  }

  public TransactionAbortedException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public boolean shouldRetry() {
    return true;
  }
}
