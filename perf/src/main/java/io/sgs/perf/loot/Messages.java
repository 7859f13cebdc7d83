package io.sgs.perf.loot;

import io.sgs.records.Request;
import java.util.List;

/** What players and {@link LootGame} say to each other. */
final class Messages {
  /** Asks for a ticket. */
  record Enter() implements Request<Void> {}

  /** Moves an item from the bag to the floor of the player's room, if they have both. */
  record Drop() implements Request<Void> {}

  record Look() implements Request<Standing> {}

  /** What the store holds of a player. */
  record Standing(List<Item> bag, boolean queued, boolean seated) {}

  record Matched(long room) {}

  record Ended(long room) {}

  record Got(Item item) {}

  /** The server has seen a broken promise. */
  record Broken(String what) {}

  private Messages() {}
}
