package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** Another transaction changed what this one had read. This one will be run again. */
public class TransactionConflictException extends TransactionAbortedException {
  private static final long serialVersionUID = 1;

  public TransactionConflictException(@Nullable String message) {
    super(message);
  }

  public TransactionConflictException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
