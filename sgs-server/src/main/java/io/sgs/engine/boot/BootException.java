package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.runtime.EngineFailure;
import io.sgs.engine.store.StoreFailedException;
import org.jspecify.annotations.Nullable;

/**
 * The server cannot start or go on. The message is one line; there is a cause only if its stack is
 * worth showing.
 */
public final class BootException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BootException(String message) {
    this(message, null);
  }

  BootException(String message, @Nullable Throwable cause) {
    super(message.replaceAll("\\s*\\R\\s*", " "), cause);
  }

  /** Game code's exception, without a full stop, for use inside a sentence. */
  static String quote(Throwable failure) {
    return failure.toString().replaceFirst("[.\\s]+$", "");
  }

  /** Describes a failure of the engine's, with its stack unless it explains itself. */
  static BootException stopped(Throwable failure) {
    if (failure instanceof StoreFailedException
        || (failure instanceof EngineFailure && failure.getCause() == null)) {
      return new BootException(requireNonNull(failure.getMessage()));
    }
    return new BootException("The server stopped: " + failure, failure);
  }
}
