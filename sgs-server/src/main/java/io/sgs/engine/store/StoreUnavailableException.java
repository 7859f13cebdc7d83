package io.sgs.engine.store;

import io.sgs.app.ResourceUnavailableException;

/** The store did nothing, and may answer later. A transaction that meets this is run again. */
public final class StoreUnavailableException extends ResourceUnavailableException {
  private static final long serialVersionUID = 1;

  public StoreUnavailableException(String message) {
    super(message);
  }
}
