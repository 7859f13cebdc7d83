package io.sgs.engine.store;

import io.sgs.engine.runtime.EngineFailure;

/** The store cannot be opened, or can no longer be trusted. */
public final class StoreFailedException extends EngineFailure {
  private static final long serialVersionUID = 1;

  public StoreFailedException(String message) {
    super(message);
  }

  public StoreFailedException(String message, Throwable cause) {
    super(message, cause);
  }
}
