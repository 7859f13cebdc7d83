package io.sgs.app;

import static java.util.Objects.requireNonNull;

/** What is promised about a message. Unreliable ones are shed when their receiver falls behind. */
public enum Delivery {
  /** A message may be lost or overtaken, but never arrives twice. */
  UNRELIABLE,
  /** A message may be lost. Those that arrive keep their sender's order. */
  ORDERED_UNRELIABLE,
  /** Every message arrives once while the session lasts, in any order. */
  UNORDERED_RELIABLE,
  /** Every message arrives once while the session lasts, in order. */
  RELIABLE;

  /** Whether this guarantee is at least as strong as {@code delivery}. */
  public boolean supportsDelivery(Delivery delivery) {
    requireNonNull(delivery, "delivery");
    return this == delivery || this == RELIABLE || delivery == UNRELIABLE;
  }
}
