package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** An operation needed a transaction, and there is none or it has been aborted. */
public class TransactionNotActiveException extends TransactionException
    implements ExceptionRetryStatus {
  private static final long serialVersionUID = 1;

  public TransactionNotActiveException(@Nullable String message) {
    super(message);
  }

  public TransactionNotActiveException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public boolean shouldRetry() {
    return getCause() instanceof ExceptionRetryStatus status && status.shouldRetry();
  }
}
