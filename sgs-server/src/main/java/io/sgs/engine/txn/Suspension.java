package io.sgs.engine.txn;

import io.sgs.app.TransactionAbortedException;
import java.util.concurrent.CompletableFuture;

/** Ends an attempt that needs the result of another thread. The event runs again once it is in. */
public final class Suspension extends TransactionAbortedException {
  private static final long serialVersionUID = 1;

  private final transient CompletableFuture<?> result;

  public Suspension(CompletableFuture<?> result) {
    super("The transaction runs again once slow work has been done for it.");
    this.result = result;
  }

  public void afterwards(Runnable resume) {
    var unused = result.whenComplete((value, failure) -> resume.run());
  }

  /** It is routine, so it carries no stack. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
