package io.sgs.app;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The session's protocol cannot give the requested guarantee. */
public class DeliveryNotSupportedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Delivery delivery;

  public DeliveryNotSupportedException(@Nullable String message, Delivery delivery) {
    super(message);
    this.delivery = requireNonNull(delivery, "delivery");
  }

  /** The guarantee that was asked for. */
  public Delivery getDelivery() {
    return delivery;
  }
}
