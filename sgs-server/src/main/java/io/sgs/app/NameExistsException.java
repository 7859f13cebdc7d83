package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** A channel with this name exists already. */
public class NameExistsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NameExistsException(@Nullable String message) {
    super(message);
  }

  public NameExistsException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
