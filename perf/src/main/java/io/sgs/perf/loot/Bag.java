package io.sgs.perf.loot;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.records.Events;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One player's items. */
final class Bag implements ManagedObject, Serializable {
  static final int FIRST_ITEMS = 4;

  private static final long serialVersionUID = 1;

  private final String player;
  private final List<Item> items = new ArrayList<>();

  private Bag(String player) {
    this.player = player;
  }

  static void create(String player, int number) {
    var bag = new Bag(player);
    AppContext.getDataManager().setBinding("bag." + player, bag);
    for (int i = 0; i < FIRST_ITEMS; i++) {
      bag.put(new Item(number * FIRST_ITEMS + i, 0));
    }
  }

  static Bag of(String player) {
    return (Bag) AppContext.getDataManager().getBindingForUpdate("bag." + player);
  }

  void put(Item item) {
    items.add(item.moved());
    Events.send(player, new Messages.Got(item.moved()));
  }

  /** Returns null if the bag is empty. */
  @Nullable Item take() {
    return items.isEmpty() ? null : items.remove(0);
  }

  List<Item> items() {
    return List.copyOf(items);
  }
}
