package io.sgs.server;

import org.jspecify.annotations.Nullable;

/**
 * A server could not start. The message is one line that names the cause and the fix. There is a
 * {@linkplain #getCause() cause} only when game code failed, so that its stack is worth showing.
 */
public final class StartupException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public StartupException(String message) {
    super(message);
  }

  public StartupException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
