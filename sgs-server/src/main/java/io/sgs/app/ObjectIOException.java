package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** A managed object could not be serialized or deserialized. */
public class ObjectIOException extends RuntimeException implements ExceptionRetryStatus {
  private static final long serialVersionUID = 1;

  private final boolean shouldRetry;

  public ObjectIOException(@Nullable String message, boolean shouldRetry) {
    super(message);
    this.shouldRetry = shouldRetry;
  }

  public ObjectIOException(
      @Nullable String message, @Nullable Throwable cause, boolean shouldRetry) {
    super(message, cause);
    this.shouldRetry = shouldRetry;
  }

  @Override
  public boolean shouldRetry() {
    return shouldRetry;
  }
}
