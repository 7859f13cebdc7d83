package io.sgs.engine.commit;

import io.sgs.app.TransactionConflictException;
import org.jspecify.annotations.Nullable;

/** A lost race with another transaction. It is routine, so it carries no stack. */
public final class Conflict extends TransactionConflictException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Claim blocker;

  Conflict(String message) {
    this(message, null);
  }

  Conflict(String message, @Nullable Claim blocker) {
    super(message);
    this.blocker = blocker;
  }

  /** The claim to wait for before trying again, if the attempt gave way to one. */
  public @Nullable Claim blocker() {
    return blocker;
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
