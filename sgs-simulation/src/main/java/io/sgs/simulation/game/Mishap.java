package io.sgs.simulation.game;

import io.sgs.app.ExceptionRetryStatus;

/** What the game throws on purpose. */
final class Mishap extends RuntimeException implements ExceptionRetryStatus {
  private static final long serialVersionUID = 1;

  private final boolean retryable;

  Mishap(boolean retryable) {
    super("A simulated mishap.", null, false, false);
    this.retryable = retryable;
  }

  @Override
  public boolean shouldRetry() {
    return retryable;
  }
}
