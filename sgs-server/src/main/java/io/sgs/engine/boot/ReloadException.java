package io.sgs.engine.boot;

import org.jspecify.annotations.Nullable;

/** A build was refused, and the old one serves on. A cause is there only if its stack helps. */
public final class ReloadException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public enum Reason {
    /** The build cannot be loaded, or its start-up callback failed. */
    BAD_BUILD,
    UNREADABLE_WORLD,
    NEEDS_RESTART,
    /** The build may be good, and another try may succeed. */
    BUSY
  }

  private final Reason reason;

  ReloadException(Reason reason, @Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  static ReloadException needsRestart(@Nullable String why) {
    return new ReloadException(Reason.NEEDS_RESTART, "This build needs a restart. " + why, null);
  }

  static ReloadException busy(String why) {
    return new ReloadException(Reason.BUSY, why, null);
  }

  static ReloadException storeAway(@Nullable String sign) {
    return busy("The store is not answering. " + sign + " Reload again once it does.");
  }

  public Reason reason() {
    return reason;
  }
}
