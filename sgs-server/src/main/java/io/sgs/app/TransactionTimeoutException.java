package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** The transaction passed its time limit. It will be run again, with a limit of 30 s. */
public class TransactionTimeoutException extends TransactionAbortedException {
  private static final long serialVersionUID = 1;

  public TransactionTimeoutException(@Nullable String message) {
    super(message);
  }

  public TransactionTimeoutException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
