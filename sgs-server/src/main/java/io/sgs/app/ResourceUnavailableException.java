package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** Something is short for now. Thrown out of a callback or task, it makes that run again. */
public class ResourceUnavailableException extends RuntimeException implements ExceptionRetryStatus {
  private static final long serialVersionUID = 1;

  public ResourceUnavailableException(@Nullable String message) {
    super(message);
  }

  public ResourceUnavailableException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public boolean shouldRetry() {
    return true;
  }
}
