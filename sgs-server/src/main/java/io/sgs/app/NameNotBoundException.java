package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** No object or channel has this name. */
public class NameNotBoundException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NameNotBoundException(@Nullable String message) {
    super(message);
  }

  public NameNotBoundException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
