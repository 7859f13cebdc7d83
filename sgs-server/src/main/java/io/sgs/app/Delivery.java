package io.sgs.app;

import static java.util.Objects.requireNonNull;

/** What is promised about a message. Unreliable ones are shed when their receiver falls behind. */
public enum Delivery {
  UNRELIABLE,
  ORDERED_UNRELIABLE,
  UNORDERED_RELIABLE,
  RELIABLE;

  /** Whether this guarantee is at least as strong as {@code delivery}. */
  public boolean supportsDelivery(Delivery delivery) {
    requireNonNull(delivery, "delivery");
    return this == delivery || this == RELIABLE || delivery == UNRELIABLE;
  }
}
