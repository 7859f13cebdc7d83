package io.sgs.example.skirmish;

import io.sgs.app.ClientSession;
import io.sgs.app.Task;
import io.sgs.records.MapKind;
import io.sgs.records.MirroredMap;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import java.io.Serializable;

/** What players own. A player learns of an item from their bag's mirror, which no crash undoes. */
public final class Bags {
  /** A map for each player, of their items by id. */
  public static final MapKind<Item> BAGS = MapKind.of("bag", Item.class);

  /** Asks to put an item from the bag on the floor of the player's match. */
  public record Drop(String item) implements Request<Void> {}

  /** An item on its way from a bag to a room. */
  record Dropped(String player, Item item) implements Serializable {}

  /** An item on its way from a room to a bag. */
  record Stow(String player, Item item) implements Task, Serializable {
    @Override
    public void run() {
      add(player, item);
    }
  }

  private Bags() {}

  static void add(String player, Item item) {
    MirroredMap<Item> bag = BAGS.map(player);
    if (bag.get(item.id()) != null) {
      throw new IllegalStateException(item + " was given twice to " + player + ".");
    }
    bag.put(item.id(), item);
  }

  /** Takes an item out of a bag. The caller must put it somewhere in the same transaction. */
  static Item take(String player, String id) {
    MirroredMap<Item> bag = BAGS.map(player);
    Item item = bag.get(id);
    if (item == null) {
      throw new Refusal("lacking", "That is not in your bag.");
    }
    bag.remove(id);
    return item;
  }

  /** Handles a {@link Drop}. The item leaves the bag and joins the room's queue in one step. */
  public static void drop(ClientSession session, Drop drop) {
    String player = session.getName();
    Item item = take(player, drop.item());
    RoomHandle match = Rooms.roomOf(player);
    if (match == null || !match.players().contains(player)) {
      throw new Refusal("not_playing", "Join a match first.");
    }
    match.send(new Dropped(player, item));
  }
}
