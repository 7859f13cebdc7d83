package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** There is no manager of the requested type, or more than one. */
public class ManagerNotFoundException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ManagerNotFoundException(@Nullable String message) {
    super(message);
  }

  public ManagerNotFoundException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
