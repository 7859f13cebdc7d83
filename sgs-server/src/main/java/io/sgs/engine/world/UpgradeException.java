package io.sgs.engine.world;

import org.jspecify.annotations.Nullable;

/**
 * Says that the build cannot serve the world. If it has a cause, it says where a migration threw
 * that cause.
 */
public final class UpgradeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UpgradeException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
