package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** The managed object has been removed. */
public class ObjectNotFoundException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ObjectNotFoundException(@Nullable String message) {
    super(message);
  }

  public ObjectNotFoundException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
