package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** A failure of the current transaction. */
public class TransactionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TransactionException(@Nullable String message) {
    super(message);
  }

  public TransactionException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
