package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** A task cannot be accepted now. */
public class TaskRejectedException extends ResourceUnavailableException {
  private static final long serialVersionUID = 1;

  public TaskRejectedException(@Nullable String message) {
    super(message);
  }

  public TaskRejectedException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
