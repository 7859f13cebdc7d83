package io.sgs.matchmaking;

import io.sgs.app.ManagedObject;
import java.io.Serializable;

/** What a queue holds: a ticket, or an offer of seats. Stored. */
abstract sealed class StoredEntry implements ManagedObject, Serializable
    permits StoredTicket, StoredOffer {
  private static final long serialVersionUID = 1;

  private final Ticket<?> ticket;

  StoredEntry(Ticket<?> ticket) {
    this.ticket = ticket;
  }

  /** Names it within its queue. */
  abstract String key();

  /** How many seats it takes, or offers. */
  abstract int size();

  /** An offer's has no players. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Its queue's rules made it.
  final <T extends Record & Serializable> Ticket<T> ticket() {
    return (Ticket<T>) ticket;
  }
}
