package io.sgs.engine.world;

import org.jspecify.annotations.Nullable;

/** The build cannot serve the world; or, with a cause, says where a migration threw that. */
public final class UpgradeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UpgradeException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
