package io.sgs.example.skirmish;

import io.sgs.rooms.Synced;

/** An item on the floor. */
public final class Loot extends Body {
  private static final long serialVersionUID = 1;

  @Synced public Item.Type kind = Item.Type.COIN;

  String itemId = "";

  /** The player who won or dropped it, and who gets it if nobody picks it up. */
  String claimant = "";

  /** An item from a bag scores nothing, or dropping and taking it would win the match. */
  int points;

  /** Ticks until it can be picked up. */
  int settleTicks;

  Item item() {
    return new Item(itemId, kind);
  }
}
